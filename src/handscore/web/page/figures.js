/** Numbers, bars and tables. */

import { h } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * Rounding never makes a rare thing look impossible, or a likely one certain.
 * @param {number} share
 */
export function percent(share, places = 1) {
  const least = 10 ** -places;
  const figure = 100 * share;
  if (figure > 1e-9 && figure < least / 2) return `${Number(figure.toPrecision(2))}%`;
  return `${(figure < 100 - 1e-9 ? Math.min(figure, 100 - least) : figure).toFixed(places)}%`;
}

/** @param {number} share In whole per cent, with no sign, for a small cell. */
export function roughly(share) {
  const whole = Math.round(100 * share);
  if (whole === 0 && share > 1e-9) return "<1";
  return whole === 100 && share < 1 - 1e-9 ? ">99" : String(whole);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number | string} value */
export function figure(value, places = 2) {
  return Number(value).toLocaleString("en", { maximumFractionDigits: places });
}

/** @param {number | string} amount It keeps every digit that the server wrote. */
export function exactly(amount) {
  return String(amount).replace(/\d+/, (whole) => BigInt(whole).toLocaleString("en"));
}

/**
 * A currency with a code, such as USD, always shows its cents.
 * @param {number | string} amount
 */
export function money(amount, currency = "") {
  const places = /^[A-Z]{3}$/.test(currency) || String(amount).includes(".") ? 2 : 0;
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return Number(amount).toLocaleString("en", { ...digits, roundingMode: "halfEven" }); // As Python does.
}

/** @param {number | string} amount */
export function gain(amount, currency = "") {
  if (!Number(amount)) return h("span", {}, "0");
  const [kind, sign] = Number(amount) > 0 ? ["gain", "+"] : ["loss", "−"];
  return h("span", { class: kind }, sign + money(String(amount).replace("-", ""), currency));
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} share It repeats a figure beside it, so readers of the screen pass over it. */
export function bar(share, tone = 0) {
  const width = `${Math.min(share, 1) * 100}%`;
  return h("span", { class: `bar tone${tone % 6}`, "--share": width, "aria-hidden": "true" });
}

/**
 * @param {string} caption
 * @param {string[]} headings One that starts with > is for figures, and an empty one for a bar.
 * @param {HTMLTableRowElement[]} rows
 */
export function table(caption, headings, rows) {
  const kinds = headings.map((text) => (text ? (text[0] === ">" ? "figure" : "") : "wide"));
  const top = headings.map((text) =>
    text ? h("th", { scope: "col" }, text.replace(">", "")) : h("td"),
  );
  const head = h("tr", {}, top);
  for (const line of [head, ...rows]) {
    for (const [place, cell] of [...line.cells].entries()) cell.className = kinds[place] ?? "";
  }
  const body = h(
    "table",
    {},
    h("caption", {}, caption),
    h("thead", {}, head),
    h("tbody", {}, rows),
  );
  return h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": caption }, body);
}

/**
 * @param {import("./dom.js").Attributes} attributes
 * @param {Child[]} cells
 */
export function row(attributes, ...cells) {
  return h(
    "tr",
    attributes,
    cells.map((cell) => h("td", {}, cell)),
  );
}

/**
 * @param {string} label
 * @param {Child} value
 */
export function tile(label, value, note = "") {
  const shown = h("strong", {}, value);
  return h("div", { class: "tile" }, h("span", {}, label), shown, note && h("small", {}, note));
}
