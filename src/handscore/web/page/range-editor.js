/** The grid and its sliders, kept in step with one player's text. */

import { ask, ifAllowed, remembered } from "./api.js";
import { h } from "./dom.js";
import { button, TargetChoice } from "./fields.js";
import { counted, percent } from "./figures.js";
import { PaintGrid } from "./grid.js";

/** @typedef {import("./fields.js").Field} Field */

/**
 * @param {string} label
 * @param {number} value
 * @param {number} least
 * @param {(value: number) => void} [onMove]
 */
function slider(label, value, least, onMove) {
  const shown = h("span", { "aria-hidden": "true" }, `${value}%`);
  const input = h("input", { type: "range", min: least, max: 100, value });
  const set = (/** @type {number} */ to) => {
    input.value = String(to);
    shown.textContent = `${input.value}%`;
  };
  input.addEventListener("input", (event) => {
    event.stopPropagation(); // It is no part of the question.
    set(input.valueAsNumber);
    onMove?.(input.valueAsNumber);
  });
  return { input, set, element: h("label", { class: "slider" }, label, input, shown) };
}

export class RangeEditor {
  /**
   * @param {import("./games.js").GameChoice} game
   * @param {() => Field[]} fields
   * @param {(error: unknown, field: Field) => void} onError
   */
  constructor(game, fields, onError) {
    this.game = game;
    this.fields = fields;
    this.onError = onError;
    /** @type {Field | undefined} */
    this.field = undefined;
    /** Strokes go to the server one after another, so that each builds on the last. */
    this.strokes = Promise.resolve();
    this.waiting = 0;
    this.weight = slider("Weight", 100, 1);
    this.top = slider("Top share", 0, 0, (share) => this.field?.type(share ? `${share}%` : ""));
    this.grid = new PaintGrid(
      () => this.weight.input.valueAsNumber / 100,
      (painted) => this.paint(painted),
    );
    this.aim = new TargetChoice("Drag to paint", (place) => this.turnTo(fields()[place]));
    const clear = button("Clear", () => this.field?.type(""));
    const tools = h("div", { class: "sliders" }, this.weight.element, this.top.element, clear);
    this.element = h("div", { class: "editor" }, this.aim.element, this.grid.element, tools);
  }

  /** @param {Field} field */
  turnTo(field) {
    this.field = field;
    this.refresh().catch(console.error); // The answer reports a fault of the server.
  }

  async refresh() {
    const fields = this.fields();
    const field = fields.find((each) => each === this.field) ?? fields[0];
    this.field = field;
    this.aim.show(fields, field);
    this.element.className = `editor tone${fields.indexOf(field) % 6}`;
    const text = field.value;
    const found = await ifAllowed(remembered("range", { text, ...this.game.arguments }));
    if (field !== this.field || text !== field.value || this.waiting) return;
    this.grid.show(this.game.rules.ranks, found?.classes ?? {});
    this.aim.note.textContent = found
      ? `${counted(found.weight, "combo")}, ${percent(found.share)}`
      : "not a range";
    if (document.activeElement !== this.top.input)
      this.top.set(Math.round(100 * (found?.share ?? 0)));
  }

  /** @param {Record<string, number>} paint */
  paint(paint) {
    const field = this.field;
    if (!field) return;
    this.waiting++;
    this.strokes = this.strokes.then(async () => {
      try {
        const text = field.value;
        const { range } = await ask("range", { text, paint, ...this.game.arguments });
        if (field.value === text) field.type(range); // What was typed meanwhile is newer.
      } catch (error) {
        this.onError(error, field);
      }
      if (--this.waiting === 0) await this.refresh().catch(console.error);
    });
  }
}
