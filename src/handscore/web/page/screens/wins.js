/** Who wins, and with chips, who is paid what. */

import { ask } from "../api.js";
import { cardRow } from "../cards.js";
import { h } from "../dom.js";
import { button, CardField, checkBox, textField } from "../fields.js";
import { capital, exactly } from "../figures.js";
import { GameChoice, namedGames } from "../games.js";
import { Players } from "../players.js";

/** @typedef {{ description: string, cards: string[], wilds: { card: string, as: string }[], low: Evaluation | null }} Evaluation */
/** @typedef {{ amount: string, rake: string, payouts: string[], reason: string, winners: number[], low_winners: number[] }} Pot */

/** @type {import("../screen.js").Screen} */
export const wins = {
  title: "Who wins",
  example: "game=holdem&hand=Ah+Qd&hand=As+Jc&hand=9h+8h&board=Ad+9s+7h+4c+2d",

  async open(frame, given) {
    const game = new GameChoice(await namedGames(), given);
    const board = new CardField("Board", "board", given.get("board"), { placeholder: "Qs Jh 4c" });
    const withChips = checkBox("Add chips to see the pots", "pots", given.has("pots"));
    const rake = textField("Rake", "rake", given.get("rake"), "0 or 5%");
    const players = new Players(
      given.getAll("hand").length,
      (place) => seat(given, place),
      () => frame.changed(),
    );
    frame.form.append(
      game.element,
      players.element,
      board.element,
      h(
        "div",
        { class: "line buttons" },
        frame.dealer,
        players.adder,
        button("Clear", () => frame.deck.clear()),
      ),
      frame.deck.element,
      h("div", { class: "line stakes" }, withChips.element, rake.element),
    );

    async function deal() {
      const dealt = await ask("deal", { players: players.all.length, ...game.arguments });
      for (const [place, { cards }] of players.all.entries()) cards.set(dealt.hands[place]);
      board.set(dealt.board);
    }

    const hasBoard = () => Boolean(game.rules.board || board.value);
    return {
      deal,
      fields: () => [
        ...game.fields,
        ...players.all.flatMap(({ cards, chips }) => [cards, chips]),
        ...(hasBoard() ? [board] : []),
        rake,
      ],
      blame: ({ where, option }) =>
        players.all[where.player - 1]?.[option === "contributions" ? "chips" : "cards"],
      arrange() {
        frame.deck.use(game.pack);
        board.size = game.rules.board ?? 0;
        board.element.hidden = !hasBoard();
        rake.element.hidden = !withChips.input.checked;
        for (const [place, player] of players.all.entries()) {
          player.cards.size = game.hole;
          player.folded.input.value = String(place);
          player.stakes.hidden = !withChips.input.checked;
        }
      },
      async answer(ask, show) {
        const hasChips = withChips.input.checked;
        const isIn = players.all.map(({ folded }) => !(hasChips && folded.input.checked));
        if (players.all.some(({ cards }, place) => isIn[place] && !cards.value)) {
          return show(h("p", { class: "prompt" }, "Give each player some cards, to see who wins."));
        }
        const deal = {
          hands: players.all.map(({ cards }) => cards.value),
          board: board.value,
          ...game.arguments,
        };
        if (!hasChips) {
          const result = await ask("best", deal);
          const badges = badgesOf(result);
          return show(
            headline(badges),
            h("p", { class: "reason" }, result.reason.replace(/\b([Hh])and(?= \d)/g, asPlayer)),
            views(result.evaluations, badges, [result.winners, result.low_winners]),
          );
        }
        const contributions = players.all.map(({ chips }) => amount(chips.value));
        const folded = isIn.flatMap((stays, place) => (stays ? [] : [place]));
        const names = players.all.map((_, place) => `Player ${place + 1}`);
        /** @type {{ pots: Pot[], payouts: string[], returned: string[] }} */
        const paid = await ask("showdown", {
          ...deal,
          contributions,
          folded,
          names,
          rake: amount(rake.value),
        });
        if (!paid.pots.length) {
          return show(h("p", { class: "prompt" }, "There is no pot yet. Put in some chips."));
        }
        const ranked = await Promise.all(
          deal.hands.map(
            (hand, place) =>
              isIn[place] && ask("rank", { ...game.arguments, hand, board: deal.board }),
          ),
        );
        const badges = paid.payouts.map((won, place) => {
          if (!paid.pots.some((pot) => Number(pot.payouts[place]))) return "";
          return `Gets ${exactly(won)}${Number(paid.returned[place]) ? " in all" : ""}`;
        });
        const highs = paid.pots.flatMap((pot) => pot.winners);
        const lows = paid.pots.flatMap((pot) => pot.low_winners);
        show(
          headline(badges),
          paid.pots.map((pot, place) => potView(pot, place, paid.pots.length)),
          returnedViews(paid.returned),
          views(ranked, badges, [highs, lows]),
        );
      },
    };

    /**
     * @param {(Evaluation | false)[]} hands A folded hand has none.
     * @param {string[]} badges
     * @param {number[][]} winners Of the high half, and of the low.
     */
    function views(hands, badges, winners) {
      return hands.map((hand, place) => {
        const name = h(
          "h2",
          {},
          `Player ${place + 1}`,
          badges[place] && h("span", { class: "badge" }, badges[place]),
        );
        const halves = hand ? [hand, ...(hand.low ? [hand.low] : [])] : [];
        const shown = halves.map((half, which) =>
          halfView(
            half,
            winners[which].includes(place),
            players.all[place].cards.cards,
            board.cards,
          ),
        );
        return h(
          "article",
          { class: `result ${badges[place] && "won"}` },
          name,
          hand ? shown : h("p", { class: "hint" }, "Folded"),
        );
      });
    }
  },
};

/** @param {{ winners: number[], low_winners: number[], evaluations: Evaluation[] }} result */
function badgesOf({ winners, low_winners: lows, evaluations }) {
  const verb = (/** @type {number[]} */ all) => (all.length > 1 ? "Ties" : "Wins");
  return evaluations.map((_, place) => {
    const high = winners.includes(place) && verb(winners) + (lows.length ? " high" : "");
    return [high, lows.includes(place) && `${verb(lows)} low`].filter(Boolean).join(" · ");
  });
}

/** @param {string[]} badges */
function headline(badges) {
  const gist = badges
    .flatMap((badge, place) => (badge ? [`Player ${place + 1} ${badge.toLowerCase()}`] : []))
    .join(", ")
    .replaceAll(" · ", " and ");
  return h("h2", { class: "headline", "data-gist": gist }, gist);
}

/** @type {(found: string, first: string) => string} */
const asPlayer = (_, first) => (first === "H" ? "Player" : "player");

/** @param {string} text Whole chips go as numbers, and money as text. */
const amount = (text) => (/^\d{0,15}$/.test(text) ? Number(text) : text);

/**
 * @param {URLSearchParams} given
 * @param {number | null} place
 */
function seat(given, place) {
  const own = (/** @type {string} */ name) =>
    place === null ? undefined : given.getAll(name)[place];
  const cards = new CardField("Player", "hand", own("hand"));
  const chips = textField("Put in", "chips", own("chips") ?? "100");
  const folded = checkBox("Folded", "folded", given.getAll("folded").includes(String(place)));
  const stakes = h("div", { class: "line stakes" }, chips.element, folded.element);
  return { cards, chips, folded, stakes, element: h("div", {}, cards.element, stakes) };
}

/**
 * @param {Evaluation} hand
 * @param {boolean} isWinner
 * @param {string[]} hole
 * @param {string[]} board
 */
function halfView({ description, cards, wilds }, isWinner, hole, board) {
  const fromBoard = [...cards];
  for (const card of hole)
    if (fromBoard.includes(card)) fromBoard.splice(fromBoard.indexOf(card), 1);
  const changes = wilds.map((wild) => `, ${wild.card} as ${wild.as}`).join("");
  const dealt = h(
    "div",
    { class: "dealt" },
    cardRow(hole, "", cards),
    board.length > 0 && cardRow(board, "", fromBoard),
  );
  return h(
    "div",
    { class: `half ${isWinner ? "" : "beaten"}` },
    h("p", {}, capital(description) + changes),
    dealt,
  );
}

/** @param {string[]} returned */
function returnedViews(returned) {
  return returned.map(
    (bet, place) =>
      Number(bet) > 0 &&
      h("p", { class: "reason" }, `Player ${place + 1} takes back ${exactly(bet)}, uncalled.`),
  );
}

/**
 * @param {Pot} pot
 * @param {number} place
 * @param {number} count
 */
function potView({ amount, rake, payouts, reason }, place, count) {
  const name = place ? `Side pot ${place}` : count > 1 ? "Main pot" : "Pot";
  const raked = Number(rake) ? ` after a rake of ${exactly(rake)}` : "";
  const winners = payouts.flatMap((won, seat) =>
    Number(won) ? [`Player ${seat + 1} wins ${exactly(won)}. `] : [],
  );
  return h(
    "p",
    { class: "reason" },
    h("b", {}, `${name}: ${exactly(amount)}${raked}. `),
    ...winners,
    h("small", {}, reason),
  );
}
