/** The deck to pick cards from. A pick goes to the field that is marked, and then on to the next. */

import { cardName, face, JOKER, SUIT_LETTERS } from "./cards.js";
import { fill, h, keepOneTabStop, withArrowKeys } from "./dom.js";
import { TargetChoice } from "./fields.js";

/** @typedef {import("./fields.js").CardField} CardField */
/** @typedef {{ ranks: string, decks: number, jokers: number }} Pack */

/** @type {Pack} */
export const USUAL_PACK = { ranks: "23456789TJQKA", decks: 1, jokers: 0 };

export class Deck {
  /** @param {() => CardField[]} fields */
  constructor(fields) {
    this.fields = fields;
    /** @type {CardField | undefined} */
    this.target = undefined;
    this.hadRange = false;
    this.pack = USUAL_PACK;
    this.aim = new TargetChoice("Pick cards for", (place) => this.mark(fields()[place]));
    this.grid = h("div", { class: "deck", role: "group", "aria-label": "Deck" });
    this.element = h("div", {}, this.aim.element, this.grid);
    withArrowKeys(this.grid, () => this.pack.ranks.length);
    this.lay();
  }

  /** @param {HTMLElement} form Clicking or focusing a field in it marks that field. */
  follow(form) {
    for (const kind of ["focusin", "click"]) {
      form.addEventListener(kind, (event) => {
        const field = this.fields().find((each) => event.composedPath().includes(each.element));
        if (field && !field.hasRange) this.mark(field);
      });
    }
  }

  /** @param {Pack} pack */
  use(pack) {
    const isNew =
      pack.ranks !== this.pack.ranks || Boolean(pack.jokers) !== Boolean(this.pack.jokers);
    this.pack = pack;
    if (isNew) this.lay();
  }

  lay() {
    const ranks = [...this.pack.ranks].reverse();
    const cards = SUIT_LETTERS.flatMap((suit) => ranks.map((rank) => rank + suit));
    const buttons = [...cards, ...(this.pack.jokers ? [JOKER] : [])].map((card) => {
      const about = { class: `card suit-${card[1]}`, value: card, "aria-label": cardName(card) };
      return h("button", { type: "button", onclick: () => this.pick(card), ...about }, face(card));
    });
    this.grid.style.setProperty("--columns", String(ranks.length));
    fill(this.grid, buttons);
  }

  /** @param {string} card */
  pick(card) {
    const [fields, target] = [this.fields(), this.target];
    if (!target) return;
    target.add(card);
    const later = [...fields.slice(fields.indexOf(target)), ...fields];
    if (target.isFull)
      this.mark(later.find((field) => field.isReadable && !field.isFull) ?? target);
    this.refresh();
  }

  /** @param {CardField | undefined} target */
  mark(target) {
    this.target = target;
    for (const field of this.fields()) field.element.classList.toggle("target", field === target);
    this.aim.show(this.fields(), target);
    this.aim.note.textContent = target?.isFull || target?.hasRange ? "to replace it" : "";
    this.hadRange = Boolean(target?.hasRange);
  }

  clear() {
    for (const field of this.fields()) field.set([]);
    this.mark(this.fields()[0]);
    this.refresh();
  }

  /** Disables the cards that are used up. */
  refresh() {
    const fields = this.fields();
    const { target } = this;
    const becameRange = target?.hasRange && !this.hadRange;
    const next =
      fields.find((each) => each.isReadable && !each.isFull) ??
      fields.find((each) => !each.hasRange);
    this.mark(target && fields.includes(target) && !becameRange ? target : next);
    const used = fields.flatMap((field) => field.cards);
    const buttons = [...this.grid.querySelectorAll("button")];
    const focused = buttons.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    for (const each of buttons) {
      const copies = each.value === JOKER ? this.pack.jokers : this.pack.decks;
      each.disabled = used.filter((card) => card === each.value).length >= copies;
    }
    // A disabled button would drop the focus.
    if (buttons[focused]?.disabled)
      [...buttons.slice(focused), ...buttons].find((each) => !each.disabled)?.focus();
    keepOneTabStop(this.grid);
  }
}
