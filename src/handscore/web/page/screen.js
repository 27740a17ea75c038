/** What all screens share: a form whose question is in the address, and an answer that follows it. */

import { ask, Refusal } from "./api.js";
import { Deck } from "./deck.js";
import { fill, h } from "./dom.js";
import { button, CardField } from "./fields.js";

/** @typedef {import("./api.js").Ask} Ask */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./fields.js").Field} Field */

/**
 * @typedef {object} Question
 * @property {() => Field[]} fields Those that are in use just now.
 * @property {(refusal: Refusal) => Field | undefined} [blame] By default, the field of its option.
 * @property {() => void} [arrange] Shows and hides fields, to suit the others.
 * @property {(ask: Ask, show: (...answer: Child[]) => void) => Promise<void>} answer
 */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {string} example As the address has it.
 * @property {(frame: Frame, given: URLSearchParams) => Promise<Question>} open
 */

const TYPING_PAUSE = 120; // Milliseconds.
const ONE_STEP_BACK = 900; // Changes closer together than this are one step in the history.
const QUIET = 250; // For a shorter wait, a bar would only flicker.

export class Frame {
  /**
   * @param {string} name
   * @param {string} title
   */
  constructor(name, title) {
    this.name = name;
    /** @type {Question} */
    this.question = { fields: () => [], answer: async () => {} };
    this.form = h("form", {
      "aria-label": "Question",
      onsubmit: (event) => event.preventDefault(),
    });
    this.form.addEventListener("input", () => this.changed());
    this.error = h("p", { class: "error", role: "alert" });
    this.bar = h("progress", { "aria-label": "Progress" });
    this.doing = h("span");
    this.status = h("div", { class: "status", role: "status", hidden: true }, this.bar, this.doing);
    this.answer = h("div", { class: "answer" });
    const side = h(
      "section",
      { class: "panel", "aria-label": "Answer" },
      this.status,
      this.error,
      this.answer,
    );
    // On a narrow screen the answer is far below the form, so its gist stays in sight.
    this.gist = button("", () => side.scrollIntoView(), { class: "gist", tabindex: -1 });
    const spoken = h("div", { class: "in-brief", "aria-live": "polite" }, this.gist);
    const asking = h("section", { class: "panel" }, h("h1", {}, title), this.form, spoken);
    this.sumUp("");
    this.element = h("div", { class: `screen ${name}` }, asking, side);
    this.deck = new Deck(() => this.cardFields());
    this.deck.follow(this.form);
    this.stopper = new AbortController();
    this.timer = 0;
    this.lastChange = Number.NEGATIVE_INFINITY;
  }

  cardFields() {
    return this.question.fields().filter((field) => field instanceof CardField);
  }

  /** @param {Question} question */
  start(question) {
    this.question = question;
    question.arrange?.();
    this.askAgain();
  }

  stop() {
    clearTimeout(this.timer);
    this.stopper.abort();
  }

  changed() {
    this.stop();
    this.question.arrange?.();
    this.answer.setAttribute("aria-busy", "true");
    this.timer = setTimeout(() => {
      this.remember();
      this.askAgain();
    }, TYPING_PAUSE);
  }

  query() {
    return String(
      new URLSearchParams(
        [...new FormData(this.form)].map(([name, value]) => [name, String(value)]),
      ),
    );
  }

  remember() {
    const address = `#${this.name}?${this.query()}`;
    if (address === location.hash) return;
    const isNewStep = performance.now() - this.lastChange > ONE_STEP_BACK;
    history[isNewStep ? "pushState" : "replaceState"](null, "", address);
    this.lastChange = performance.now();
  }

  async askAgain() {
    this.stopper = new AbortController();
    const { signal } = this.stopper;
    const waiting = setTimeout(
      () => this.showState({ progress: 0, compiling: false }, signal),
      QUIET,
    );
    const onState = (/** @type {import("./api.js").State} */ state) =>
      this.status.hidden || this.showState(state, signal);
    this.answer.setAttribute("aria-busy", "true");
    try {
      await Promise.all(this.cardFields().map((field) => field.read()));
      this.deck.refresh();
      await this.question.answer(
        (route, question) => ask(route, question, { signal, onState }),
        (...answer) => signal.aborted || this.show(answer),
      );
    } catch (error) {
      if (!signal.aborted) this.refuse(error);
    }
    clearTimeout(waiting);
    if (signal.aborted) return;
    this.status.hidden = true;
    this.answer.setAttribute("aria-busy", "false");
  }

  /**
   * @param {import("./api.js").State} state
   * @param {AbortSignal} signal
   */
  showState({ progress, compiling }, signal) {
    if (signal.aborted) return;
    this.status.hidden = false;
    if (progress) this.bar.value = progress;
    else this.bar.removeAttribute("value");
    this.doing.textContent = compiling
      ? "Compiling for this CPU. It happens only once."
      : "Working…";
  }

  /** @param {Child[]} answer */
  show(answer) {
    this.clearErrors();
    this.answer.classList.remove("stale");
    this.answer.inert = false;
    fill(this.answer, ...answer);
    this.sumUp(this.answer.querySelector("[data-gist]")?.getAttribute("data-gist") ?? "");
  }

  /** @param {string} gist */
  sumUp(gist) {
    if (gist !== this.gist.textContent) this.gist.textContent = gist;
    this.gist.hidden = !gist;
  }

  clearErrors() {
    this.error.textContent = "";
    for (const field of this.question.fields()) field.showError("");
  }

  /** @param {unknown} error The last answer stays, faded, so that the page does not jump. */
  refuse(error) {
    this.clearErrors();
    this.answer.classList.add("stale");
    this.answer.inert = true;
    this.sumUp("");
    if (!(error instanceof Refusal)) {
      this.error.textContent = "The server does not answer. Check that handscore serve is running.";
      console.error(error);
      return;
    }
    const named = this.question.fields().find((field) => field.input.name === error.option);
    const field = this.question.blame?.(error) ?? named;
    if (field) field.showError(error.message, error.where.card);
    else this.error.textContent = error.message;
  }
}
