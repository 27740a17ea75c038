/** The fields that choose a game. Its rules come from the server. */

import { remembered } from "./api.js";
import { h } from "./dom.js";
import { choiceField, textField } from "./fields.js";

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {number | null} hole
 * @property {number | null} board
 * @property {string} ranks
 * @property {object | null} split
 * @property {{ size: number }} ranking
 */

/** @type {Record<string, string>} */
const TITLES = {
  holdem: "Texas hold'em",
  omaha: "Omaha",
  omaha8: "Omaha hi-lo",
  omaha5: "Five-card Omaha",
  "omaha5-8": "Five-card Omaha hi-lo",
  omaha6: "Six-card Omaha",
  shortdeck: "Short deck",
  "shortdeck-trips": "Short deck, trips over straight",
  poker: "Five-card draw",
  stud: "Seven-card stud",
  stud8: "Stud hi-lo",
  razz: "Razz",
  "a-5": "Ace-to-five lowball",
  "2-7": "Deuce-to-seven lowball",
  badugi: "Badugi",
  threecard: "Three-card poker",
};

/** @returns {Promise<Rules[]>} In the order of their titles. */
export async function namedGames() {
  const order = Object.keys(TITLES);
  const { games } = await remembered("games", {});
  return [...games].sort((one, other) => order.indexOf(one.name) - order.indexOf(other.name));
}

/** @param {Rules[]} games */
export function titlesOf(games) {
  return Object.fromEntries(games.map(({ name }) => [name, TITLES[name] ?? name]));
}

export class GameChoice {
  /**
   * @param {Rules[]} games
   * @param {URLSearchParams} given
   */
  constructor(games, given) {
    this.games = games;
    this.name = choiceField("Game", "game", given.get("game"), titlesOf(games));
    this.wild = textField("Wild cards", "wild", given.get("wild"), "none");
    this.jokers = choiceField("Jokers", "jokers", given.get("jokers"), { 0: "0", 1: "1", 2: "2" });
    this.fields = [this.name, this.wild, this.jokers];
    this.element = h(
      "div",
      { class: "line" },
      this.fields.map((field) => field.element),
    );
  }

  get rules() {
    return this.games.find((game) => game.name === this.name.value) ?? this.games[0];
  }

  get hole() {
    return this.rules.hole ?? this.rules.ranking.size;
  }

  get pack() {
    return { ranks: this.rules.ranks, decks: 1, jokers: Number(this.jokers.value) };
  }

  /** As the API takes it. */
  get arguments() {
    return {
      game: this.name.value,
      wild: this.wild.value || null,
      jokers: this.pack.jokers || null,
    };
  }
}
