/** What all screens share: a form whose question is in the address, and an answer that follows it. */

import { ask, Refusal, troubleWith } from "./api.js";
import { Deck } from "./deck.js";
import { fill, h } from "./dom.js";
import { button, CardField } from "./fields.js";
import { Status } from "./status.js";

/** @typedef {import("./api.js").Ask} Ask */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./fields.js").Field} Field */

/**
 * @typedef {object} Question
 * @property {() => Field[]} fields Those that are in use just now.
 * @property {(refusal: Refusal) => Field | undefined} [blame] By default, the field of its option.
 * @property {() => void} [arrange] Shows and hides fields, to suit the others.
 * @property {(isNewGame: boolean) => Promise<void>} [deal] Puts random cards in the fields.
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
   * @param {Screen} screen
   * @param {() => void} reopen
   */
  constructor(name, screen, reopen) {
    this.name = name;
    this.example = new URLSearchParams(screen.example);
    /** @type {Question} */
    this.question = { fields: () => [], answer: async () => reopen() };
    this.form = h("form", {
      "aria-label": "Question",
      onsubmit: (event) => event.preventDefault(),
      oninput: (event) => (event.target.tagName === "SELECT" ? this.chosen() : this.changed()),
    });
    this.status = new Status(this.form, () => this.askAgain());
    this.answer = h("div", { class: "answer" });
    this.element = h(
      "div",
      { class: `screen ${name}` },
      h("section", { class: "panel" }, h("h1", {}, screen.title), this.form, this.status.brief),
      h("section", { class: "panel", "aria-label": "Answer" }, this.status.element, this.answer),
    );
    this.deck = new Deck(() => this.cardFields());
    this.deck.follow(this.form);
    this.dealer = button("Random deal", () => this.deal(false), { class: "primary" });
    /** The cards of the example or the last random deal, which are nobody's own work. */
    this.dealt = "";
    this.stopper = new AbortController();
    this.timer = 0;
    this.isAnswered = false;
    this.lastChange = Number.NEGATIVE_INFINITY;
  }

  cardFields() {
    return this.question.fields().filter((field) => field instanceof CardField);
  }

  cardTexts() {
    return this.cardFields().flatMap((field) => field.value || []);
  }

  get isUntouched() {
    return String(this.cardTexts()) === this.dealt;
  }

  /** @param {Question} question */
  start(question) {
    this.question = question;
    question.arrange?.();
    const names = new Set(this.cardFields().map((field) => field.input.name));
    this.dealt = String([...names].flatMap((name) => this.example.getAll(name)));
    this.askAgain();
  }

  stop() {
    clearTimeout(this.timer);
    this.stopper.abort();
    this.answer.setAttribute("aria-busy", "true");
  }

  close() {
    this.stop();
    this.status.watcher.disconnect();
  }

  changed() {
    this.stop();
    this.question.arrange?.();
    this.timer = setTimeout(() => {
      if (!this.element.isConnected) return; // A deal or a stroke can end after the user has left.
      this.remember();
      this.askAgain();
    }, TYPING_PAUSE);
  }

  /** A game that needs other cards gets a new deal, unless the user gave the old ones. */
  chosen() {
    const shape = () => String([this.deck.pack.ranks, this.cardFields().map(({ size }) => size)]);
    // The old sizes still stand, until the fields are arranged.
    const [before, isUntouched] = [shape(), this.isUntouched];
    this.question.arrange?.();
    if (isUntouched && shape() !== before) this.deal(true);
    else this.changed();
  }

  /** @param {boolean} isNewGame */
  async deal(isNewGame) {
    const { isUntouched } = this;
    this.stop();
    try {
      await this.question.deal?.(isNewGame);
      if (isUntouched || !this.cardFields().some((field) => field.hasRange))
        this.dealt = String(this.cardTexts());
      this.newStep();
    } catch (error) {
      this.remember();
      this.refuse(error);
      this.settle();
    }
  }

  /** A change that going back undoes by itself, however soon it follows the last. */
  newStep() {
    this.lastChange = Number.NEGATIVE_INFINITY;
    this.changed();
  }

  query() {
    const data = new FormData(this.form);
    const pairs = [...data].map(([name, value]) => [name, String(value)]);
    const repeats = (/** @type {string} */ name) => data.getAll(name).length > 1;
    // A blank is left out, unless it holds a player's place or the example has that field.
    const needed = pairs.filter(
      ([name, value]) => value || repeats(name) || this.example.has(name),
    );
    return String(new URLSearchParams(needed));
  }

  remember() {
    const address = `#${this.name}?${this.query()}`;
    if (address === location.hash) return;
    const isNewStep = performance.now() - this.lastChange > ONE_STEP_BACK;
    history[isNewStep ? "pushState" : "replaceState"](null, "", address);
    this.lastChange = performance.now();
  }

  async askAgain() {
    this.stop();
    this.stopper = new AbortController();
    const { signal } = this.stopper;
    const waiting = setTimeout(() => signal.aborted || this.wait(), QUIET);
    const onState = (/** @type {import("./api.js").State} */ state) =>
      this.status.isWorking && !signal.aborted && this.status.working(state);
    this.isAnswered = false;
    try {
      await Promise.all(this.cardFields().map((field) => field.read()));
      if (!signal.aborted) this.deck.refresh();
      await this.question.answer(
        (route, question) => ask(route, question, { signal, onState }),
        (...answer) => signal.aborted || this.show(answer),
      );
    } catch (error) {
      if (!signal.aborted) this.refuse(error);
    }
    clearTimeout(waiting);
    if (!signal.aborted) this.settle();
  }

  /** An older answer, or its gist, would pass for this one. */
  wait() {
    if (!this.isAnswered) {
      this.status.sumUp("");
      this.markStale(true);
    }
    this.status.working({ progress: 0, compiling: false });
  }

  /** @param {boolean} isStale */
  markStale(isStale) {
    this.answer.classList.toggle("stale", isStale);
    this.answer.inert = isStale;
  }

  settle() {
    this.status.rest();
    this.answer.setAttribute("aria-busy", "false");
  }

  /** @param {Child[]} answer */
  show(answer) {
    this.isAnswered = true;
    this.clearErrors();
    this.markStale(false);
    fill(this.answer, ...answer);
    this.status.sumUp(this.answer.querySelector("[data-gist]")?.getAttribute("data-gist") ?? "");
  }

  clearErrors() {
    this.status.fail("");
    for (const field of this.question.fields()) field.showError("");
  }

  /** @param {unknown} error The last answer stays, faded, so that the page does not jump. */
  refuse(error) {
    const isRefusal = error instanceof Refusal;
    const field = isRefusal ? this.fieldAtFault(error) : undefined;
    // Half-way through picking is no mistake, and a message would push the deck from the pointer.
    if (isRefusal && field instanceof CardField && field.isHalfPicked && !error.where.card)
      return this.show([h("p", { class: "prompt" }, `${field.title} needs more cards.`)]);
    const message = isRefusal ? error.message : troubleWith(error);
    this.clearErrors();
    if (field && !this.answer.hasChildNodes())
      fill(this.answer, h("p", { class: "prompt" }, "The answer will appear here."));
    this.markStale(true);
    if (isRefusal && field) field.showError(message, error.where.card);
    else this.status.fail(message, !isRefusal);
    this.status.sumUp(`⚠\ufe0e ${message}`, field?.element);
  }

  /** @param {Refusal} refusal */
  fieldAtFault(refusal) {
    const named = this.question.fields().find((field) => field.input.name === refusal.option);
    return this.question.blame?.(refusal) ?? named;
  }
}
