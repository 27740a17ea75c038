/** Cards as pictures. A card is its usual spelling, such as "As", or "Jk" for a joker. */

import { h } from "./dom.js";

export const JOKER = "Jk";
/** @type {Record<string, [string, string]>} */
const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };
/** @type {Record<string, string>} */
const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

export const SUIT_LETTERS = Object.keys(SUITS);

/** @param {string} card */
export function cardName(card) {
  if (card === JOKER) return "joker";
  const rank = RANKS[card[0]] ?? card[0];
  return card[1] ? `${rank} of ${SUITS[card[1]][1]}` : rank;
}

/** @param {string[]} cards As text, such as "A♠ 10♥". */
export function cardsText(cards) {
  return cards
    .map((card) =>
      face(card)
        .map((part) => part.textContent)
        .join(""),
    )
    .join(" ");
}

/** @param {string} card */
export function face(card) {
  // The mark after a suit keeps phones from drawing it as an emoji.
  const [rank, suit] = card === JOKER ? ["Jk", "★"] : [card[0], SUITS[card[1]]?.[0] ?? ""];
  return [h("b", {}, rank === "T" ? "10" : rank), h("i", {}, `${suit}\ufe0e`)];
}

/**
 * @param {string} card
 * @param {string} state "plays", "idle" or nothing.
 */
export function cardView(card, state = "") {
  const label = cardName(card) + (state === "plays" ? ", plays" : "");
  const kind = `card suit-${card[1]} ${state}`;
  return h(
    "span",
    { class: kind, role: "img", "aria-label": label, "data-card": card },
    face(card),
  );
}

/**
 * @param {string[]} cards
 * @param {string} size "small", "large" or nothing.
 * @param {string[]} [playing] If it is given, these light up and the others fade.
 */
export function cardRow(cards, size = "", playing = undefined) {
  const row = h(
    "span",
    { class: `cards ${size}` },
    cards.map((card) => cardView(card)),
  );
  light(row, playing);
  return row;
}

/**
 * @param {Element} holder
 * @param {string[]} [playing] With none, all the cards are plain again.
 */
export function light(holder, playing) {
  const left = [...(playing ?? [])];
  for (const view of holder.querySelectorAll(".card")) {
    const card = view.getAttribute("data-card") ?? "";
    const place = left.indexOf(card);
    if (place >= 0) left.splice(place, 1);
    view.replaceWith(cardView(card, playing ? (place >= 0 ? "plays" : "idle") : ""));
  }
}

/**
 * Attributes for an element that lights some cards while it is pointed at, or has the focus.
 * @param {Element} holder
 * @param {string[]} cards
 * @param {string[]} [otherwise]
 */
export function lighting(holder, cards, otherwise) {
  const [on, off] = [() => light(holder, cards), () => light(holder, otherwise)];
  return {
    class: "lights",
    tabindex: 0,
    onpointerenter: on,
    onfocus: on,
    onpointerleave: off,
    onblur: off,
  };
}
