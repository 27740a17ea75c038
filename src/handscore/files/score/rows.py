"""Scoring the rows of one table, and what becomes of the bad ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import cast

import numpy as np
import polars as pl

from handscore.batch.hands import Hands
from handscore.cards import MAX_CARDS
from handscore.combinatorics.arrays import Indices
from handscore.combinatorics.grouping import held
from handscore.errors import InputError
from handscore.files.detect.layout import (
    Layout,
    columns_text,
    find_layout,
    names_in,
    note_late_cards,
)
from handscore.files.options import ScoreOptions
from handscore.files.progress import Meter
from handscore.files.score.cells import cards_text, read_cards
from handscore.files.score.number_columns import Figures, game_check
from handscore.files.score.results import Results
from handscore.files.score.winners import (
    BOARD_CARDS,
    OWN_CARDS,
    UNREADABLE,
    card_sets,
    with_winners,
)
from handscore.files.summary import Tally
from handscore.files.table import Chunk, RowFaults, Table, free_names
from handscore.wording import counted, quote

EQUITY_ROWS = 2_000  # Equity is slow, and the progress bar moves only between chunks.
CARD_BYTES = 20_000_000


def score_table(table: Table, options: ScoreOptions, tally: Tally, meter: Meter) -> Iterator[Chunk]:
    """The chunks of a table, each with its results."""
    for first in table.chunks:
        if len(first.places):
            break
    layout = find_layout(first.cells, table.name, options, tally)
    whole = replace(table, chunks=chain([first], table.chunks))
    return score_laid_out(whole, layout, options, tally, meter)


def score_laid_out(
    table: Table, layout: Layout, options: ScoreOptions, tally: Tally, meter: Meter
) -> Iterator[Chunk]:
    scorer = _Scorer(table, layout, options, tally)

    def scored() -> Iterator[Chunk]:
        empty: Sequence[str] = layout.empty
        for chunk in table.chunks:
            empty = note_late_cards(chunk.cells, empty, tally)
            meter.seen(len(chunk.places))
            for piece in chunk.pieces(scorer.rows_at_once(chunk)):
                yield scorer.score(piece)
                meter.scored(len(piece.places))

    if not scorer.contests:
        return scored()
    return with_winners(scored(), layout.deal, scorer.contests, table.name, tally)


def result_names(names: list[str], taken: list[str], tally: Tally) -> list[str]:
    """Names for the added columns that overwrite none of the input's."""
    free = free_names(names, taken)
    for name, other in zip(names, free, strict=True):
        if name != other:
            tally.note(
                f"There is a column {quote(name)} already, so the new one is {quote(other)}."
            )
    return free


def _longest(column: pl.Series) -> int:
    """About how many bytes the longest cell has as text."""
    if column.dtype == pl.List:
        return 3 * cast(int, column.list.len().max() or 0)
    return cast(int, column.str.len_bytes().max() or 0) if column.dtype == pl.String else 0


class _Scorer:
    def __init__(self, table: Table, layout: Layout, options: ScoreOptions, tally: Tally) -> None:
        self.table, self.layout, self.options, self.tally = table, layout, options, tally
        self.figures = Figures(options, has_board=bool(layout.board))
        self.results = Results(options, self.figures, tally)
        if self.figures.as_holdem:
            tally.note("Equity is that of hold'em. For another game, add --game.")
        halves = self.results.halves if "winner" in options.columns else []
        self.contests = [f"{half.prefix}winner" for half in halves]

    def rows_at_once(self, chunk: Chunk) -> int:
        """Few where one hand is very long, since all the others are padded to its length."""
        columns = (chunk.cells[name] for name in names_in(self.layout.hand + self.layout.board))
        rows = CARD_BYTES // (1 + min(sum(map(_longest, columns)), 3 * MAX_CARDS))
        return min(rows, EQUITY_ROWS) if "equity" in self.options.columns else rows

    def score(self, chunk: Chunk) -> Chunk:
        hands, faults = self._checked(chunk)
        if faults and not self.options.keep:
            row = min(faults)
            place = f"{self.table.name}, {self.table.place} {chunk.places[row]}"
            joint = ": " if row in chunk.faults else ", "
            raise InputError(
                f"{place}{joint}{faults[row]}\nTo carry on past bad rows, add --on-error keep."
            )
        self.tally.counts.update(rows=len(hands), bad=len(faults))
        results, bad = self.results.of(hands), sorted(faults)
        if bad:
            results = results.with_columns(
                results[n].scatter(bad, UNREADABLE) for n in self.contests
            )
        if self.contests:
            results = results.with_columns(self._card_sets(hands))
        if self.options.keep:
            messages = pl.Series("error", [None, *map(faults.get, bad)], pl.String)
            places = np.zeros(len(hands), np.intp)
            places[bad] = np.arange(1, len(bad) + 1)
            results = results.with_columns(messages.gather(places))
        return replace(chunk, results=results)

    def _checked(self, chunk: Chunk) -> tuple[Hands, RowFaults]:
        """The cards of each good row, and the first fault of each bad one."""
        game, rows = self.options.game, len(chunk.places)
        holes, hand_faults = read_cards(chunk.cells, self.layout.hand, rows)
        boards, board_faults = read_cards(chunk.cells, self.layout.board, rows)
        faults = board_faults | hand_faults | chunk.faults
        hands = Hands(holes, boards).without(list(faults))
        if len(hands.present) < rows:
            hands = hands.without(np.flatnonzero(held(hands.holes) == 0))
        if game.hole and game.board and not self.layout.board and hands.holes.shape[1] > game.hole:
            hands = hands.dealt(game.hole)
            self.tally.note(
                f"The first {counted(game.hole, 'card')} of a row are its hand in {game}, "
                "and the rest are the board."
            )
        for refused, why in chain([game_check(game, hands)], self.figures.checks(hands)):
            refused = refused if self.options.keep else refused[:1]
            places = self._places(chunk, refused)
            found = {
                row: f"{at}: {why(row)}" for row, at in zip(refused.tolist(), places, strict=True)
            }
            faults = found | faults
        return hands.without(list(faults)), faults

    def _card_sets(self, hands: Hands) -> list[pl.Series]:
        """The cards that no other row of a deal can hold, and those that all must share."""
        game = self.options.game
        # A lone column may include the board.
        private = game.decks == 1 and bool(game.hole or self.layout.board)
        own = hands.holes if private else hands.holes[:, :0]
        return [card_sets(own).alias(OWN_CARDS), card_sets(hands.boards).alias(BOARD_CARDS)]

    def _places(self, chunk: Chunk, rows: Indices) -> list[str]:
        """The columns and the text of rows whose cards can be read, but do not go together."""
        if not len(rows):
            return []
        names = names_in(self.layout.hand + self.layout.board)
        columns = columns_text(names)
        texts = zip(*(cards_text(chunk.cells[name].gather(rows)) for name in names), strict=True)
        return [f"{columns} ({quote(' '.join(filter(None, cells)))})" for cells in texts]
