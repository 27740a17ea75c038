/** Making elements. Strings always go in as text, never as markup. */

/** @typedef {Node | string | false | null | undefined} Piece */
/** @typedef {Piece | Piece[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * A key that starts with "on" is a listener, and one that starts with "--" is a style variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
}

let ids = 0;
export const newId = () => `id${++ids}`;

/**
 * Makes some buttons one tab stop, with the arrow keys to move among them.
 * @param {HTMLElement} group
 * @param {() => number} columns
 */
export function withArrowKeys(group, columns) {
  group.addEventListener("keydown", (event) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns(), ArrowDown: columns() };
    const step = steps[/** @type {keyof steps} */ (event.key)];
    if (!step) return;
    event.preventDefault();
    const buttons = [...group.querySelectorAll("button")];
    let place = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step;
    while (buttons[place]?.disabled) place += step;
    buttons[place]?.focus();
  });
  group.addEventListener("focusin", (event) => keepOneTabStop(group, event.target));
}

/**
 * @param {HTMLElement} group
 * @param {EventTarget | null} [chosen] By default, the one that has the stop, if it still can.
 */
export function keepOneTabStop(group, chosen) {
  const buttons = [...group.querySelectorAll("button")];
  const usable = buttons.filter((button) => !button.disabled);
  const stop = chosen ?? usable.find((button) => button.tabIndex === 0) ?? usable[0];
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}
