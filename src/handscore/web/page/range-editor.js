/** The grid and its sliders, kept in step with one player's text. */

import { ask, ifAllowed, remembered } from "./api.js";
import { h } from "./dom.js";
import { button } from "./fields.js";
import { figure, percent } from "./figures.js";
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
  /** @param {import("./games.js").GameChoice} game */
  constructor(game) {
    this.game = game;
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
    this.caption = h("p", { class: "hint" });
    const clear = button("Clear", () => this.field?.type(""));
    const tools = h("div", { class: "sliders" }, this.weight.element, this.top.element, clear);
    this.element = h("div", { class: "editor" }, this.caption, this.grid.element, tools);
  }

  /** @param {Field} field */
  async edit(field) {
    this.field = field;
    const text = field.value;
    const found = await ifAllowed(remembered("range", { text, ...this.game.arguments }));
    if (field !== this.field || text !== field.value || this.waiting) return;
    this.grid.show(this.game.rules.ranks, found?.classes ?? {});
    const size = found ? `${figure(found.weight)} combos, ${percent(found.share)}` : "not a range";
    this.caption.textContent = `Drag to paint the range of ${field.label.textContent}: ${size}`;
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
        field.type(
          (await ask("range", { text: field.value, paint, ...this.game.arguments })).range,
        );
      } catch (error) {
        field.showError(/** @type {Error} */ (error).message);
      }
      if (--this.waiting === 0) await this.edit(field).catch(console.error);
    });
  }
}
