/** Equity of hands and ranges, with the next cards and what each range hits. */

import { ask, ifAllowed } from "../api.js";
import { cardRow, SUIT_LETTERS } from "../cards.js";
import { h } from "../dom.js";
import { button, CardField } from "../fields.js";
import { bar, capital, figure, percent, row, table } from "../figures.js";
import { GameChoice, namedGames } from "../games.js";
import { equityGrid } from "../grid.js";
import { Players } from "../players.js";
import { RangeEditor } from "../range-editor.js";

/**
 * @typedef {object} Equity
 * @property {string[]} players
 * @property {number[]} equity
 * @property {number[]} win
 * @property {number[]} tie
 * @property {number[]} stderr
 * @property {boolean} exact
 * @property {number} trials
 * @property {Record<string, number[]> | null} by_card
 * @property {Record<string, number>[] | null} [by_class]
 */
/** @typedef {{ label: string, combos: number, share: number }} Hit */

/** @type {import("../screen.js").Screen} */
export const equity = {
  title: "Equity",
  example:
    "game=holdem&player=77%2B,A9s%2B,KTs%2B,QJs,AJo%2B,KQo:0.5&player=TT-22,AJs-A2s,KJs%2B,QTs%2B,JTs-76s,AQo&board=Kh+7h+2c",

  async open(frame, given) {
    const game = new GameChoice(await namedGames(), given);
    const board = new CardField("Board", "board", given.get("board"), { placeholder: "Qs Jh 4c" });
    const dead = new CardField("Dead cards", "dead", given.get("dead"), { placeholder: "none" });
    const editor = new RangeEditor(game);
    const make = (/** @type {number | null} */ place) => {
      const text = place === null ? "random" : given.getAll("player")[place];
      const cards = new CardField("Player", "player", text, {
        takesRange: true,
        placeholder: "AhKh, or TT+,AQs+",
      });
      cards.input.addEventListener("focus", () => editor.edit(cards).catch(console.error));
      return { cards, element: cards.element };
    };
    const players = new Players(given.getAll("player").length, make, () => frame.changed());
    const random = button("Random deal", () => deal().catch((error) => frame.refuse(error)), {
      class: "primary",
    });
    frame.form.append(
      game.element,
      players.element,
      editor.element,
      board.element,
      dead.element,
      h(
        "div",
        { class: "line buttons" },
        random,
        players.adder,
        button("No board", () => board.set([])),
      ),
      frame.deck.element,
    );

    /** Ranges stay, and get a new flop. */
    async function deal() {
      const dealt = await ask("deal", {
        players: players.all.length,
        dead: dead.value,
        ...game.arguments,
      });
      const known = dealt.board.length ? game.hole : Math.max(game.hole - 2, 1);
      for (const [place, { cards }] of players.all.entries()) {
        if (cards.isReadable) cards.set(dealt.hands[place].slice(0, known));
      }
      board.set(dealt.board.slice(0, 3));
    }

    const fields = () => players.all.map(({ cards }) => cards);
    const hasBoard = () => Boolean(game.rules.board || board.value);
    return {
      fields: () => [...game.fields, ...fields(), ...(hasBoard() ? [board] : []), dead],
      blame: ({ where }) => fields()[where.player - 1],
      arrange() {
        frame.deck.use(game.pack);
        board.size = game.rules.board ?? 0;
        board.element.hidden = !hasBoard();
        editor.element.hidden = game.hole !== 2;
        for (const field of fields()) field.size = game.hole;
      },
      async answer(ask, show) {
        if (game.hole === 2)
          await editor.edit(fields().find((field) => field === editor.field) ?? fields()[0]);
        if (fields().some((field) => !field.value)) {
          return show(
            h("p", { class: "hint" }, "Give each player a hand or a range, or write random."),
          );
        }
        const cards = { board: board.value, dead: dead.value, ...game.arguments };
        const question = { players: fields().map((field) => field.value), ...cards };
        const hasFlop = board.cards.length >= 3;
        const ranges = fields().filter((field) => !field.isFull);
        // The equities come first, since the details can take far longer.
        const shares = sharesView(await ask("equity", question));
        show(shares);
        const extras = {
          grid: game.hole === 2 && ranges.length > 0,
          by_card: hasFlop && !board.isFull,
        };
        const [details, ...hits] = await Promise.all([
          (extras.grid || extras.by_card) && ifAllowed(ask("equity", { ...question, ...extras })),
          ...fields().map(
            (field) =>
              hasFlop && ifAllowed(ask("range", { text: field.value, hits: true, ...cards })),
          ),
        ]);
        const ranks = game.rules.ranks;
        show(
          shares,
          details && gridsView(details, ranks),
          details && nextCardsView(details, ranks),
          hitsView(hits),
        );
      },
    };
  },
};

/** @param {Equity} result */
function sharesView({ players, equity, win, tie, stderr, exact, trials }) {
  const rows = players.map((text, place) => {
    const name = h(
      "span",
      { class: "who" },
      h("b", {}, `Player ${place + 1}`),
      h("span", { class: "hint" }, text),
    );
    const odds = h(
      "span",
      { class: "hint" },
      `Win ${percent(win[place])} · tie ${percent(tie[place])}`,
    );
    return h(
      "div",
      { class: "share" },
      name,
      h("strong", {}, percent(equity[place], 2)),
      bar(equity[place], place),
      odds,
    );
  });
  const sampled = `Sampled from ${figure(trials)} deals, to a standard error of ${percent(Math.max(...stderr), 3)}.`;
  const about = {
    class: "shares",
    "data-gist": equity.map((each) => percent(each)).join(" against "),
  };
  return h("div", about, rows, h("p", { class: "hint" }, exact ? "Exact." : sampled));
}

/**
 * @param {Equity} result
 * @param {string} ranks
 */
function gridsView({ by_class: byClass }, ranks) {
  const grids = (byClass ?? []).flatMap((equities, place) =>
    Object.keys(equities).length > 1
      ? [equityGrid(`Player ${place + 1}: equity by hand, in %`, ranks, equities)]
      : [],
  );
  return grids.length > 0 && h("div", { class: "pair-of" }, grids);
}

/**
 * @param {Equity} result
 * @param {string} ranks
 */
function nextCardsView({ by_card: byCard, equity }, ranks) {
  if (!byCard) return null;
  const changes = Object.values(byCard).map(([share]) => Math.abs(share - equity[0]));
  const most = Math.max(...changes, 0.1);
  const cells = SUIT_LETTERS.flatMap((suit) =>
    [...ranks].reverse().map((rank) => {
      const share = byCard[rank + suit]?.[0];
      if (share === undefined) return h("span", { class: "cell empty" });
      const tone = {
        class: `cell ${share < equity[0] ? "behind" : "ahead"}`,
        "--far": percent(Math.abs(share - equity[0]) / most, 0),
      };
      return h(
        "span",
        tone,
        cardRow([rank + suit], "small"),
        h("small", {}, String(Math.round(100 * share))),
      );
    }),
  );
  const caption = h("figcaption", {}, "Player 1: equity after each next card, in %");
  return h(
    "figure",
    {},
    caption,
    h("div", { class: "grid next", "--columns": ranks.length }, cells),
  );
}

/** @param {({ hits: Hit[], texture: string[] } | null | false)[]} answers */
function hitsView(answers) {
  const sides = answers.flatMap((answer, place) => (answer ? [{ ...answer, place }] : []));
  if (!sides.length) return null;
  const labels = sides[0].hits.map(({ label }) => label);
  const firstDraw = labels.indexOf("overcards");
  const order = [
    ...[...labels.keys()].slice(0, firstDraw).reverse(),
    ...[...labels.keys()].slice(firstDraw).reverse(),
  ];
  const held = order.filter((number) => sides.some(({ hits }) => hits[number].combos));
  const rows = held.map((number) => {
    const cells = sides.flatMap(({ hits, place }) => [
      hits[number].combos ? percent(hits[number].share) : "",
      bar(hits[number].share, place),
    ]);
    return row(
      { class: number === held.find((each) => each >= firstDraw) && "divide" },
      capital(labels[number]),
      ...cells,
    );
  });
  const headings = sides.flatMap(({ place }) => [`>Player ${place + 1}`, ""]);
  return table(`What each range hits: ${sides[0].texture.join(", ")}`, ["Hand", ...headings], rows);
}
