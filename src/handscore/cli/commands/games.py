"""`handscore games`."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import pairwise

import typer

from handscore import Game, Ranking
from handscore.cards.spellings import RANK_LETTERS
from handscore.cli.options import JsonOption, examples
from handscore.cli.output import say_json, table
from handscore.poker.descriptions import number, plural
from handscore.poker.game import GAMES
from handscore.poker.game.named import ALIASES
from handscore.poker.ranking import STANDARD


def register(app: typer.Typer) -> None:
    app.command(epilog=examples("games", "games --json"))(games)


def games(as_json: JsonOption = False) -> None:
    """List the games that --game takes.

    Names ignore case and punctuation. --json gives every rule of each game, and its other names.
    """
    if as_json:
        say_json({"games": [_game_json(game) for game in GAMES.values()]})
    else:
        rows = ([game.name, _deal(game), "; ".join(_rules(game))] for game in GAMES.values())
        table(rows, header=["Game", "Cards", "Rules"])


def _game_json(game: Game) -> dict[str, object]:
    return {"name": game.name, "aliases": ALIASES.get(game.name, ()), **asdict(game)}


def _deal(game: Game) -> str:
    hole = str(game.hole or "any")
    return f"{hole} + {game.board}" if game.board else hole


def _rules(game: Game) -> Iterator[str]:
    """Where a game parts from plain high poker, read off its values."""
    yield " and ".join(map(_aim, game.rankings))
    if game.must_play:
        yield f"exactly {number(game.must_play)} hole cards play"
    if game.ranks != RANK_LETTERS:
        yield f"{plural(RANK_LETTERS.index(game.ranks[0]) + 2)} up"
    ranking = game.ranking
    if ranking.ace != "both":
        yield f"ace {ranking.ace}"
    if ranking.is_badugi:
        yield "most cards of different ranks and suits"
        return
    if ranking.low:
        yield "straights and flushes " + ("count against" if ranking.has_flushes else "are ignored")
    for lower, higher in pairwise(ranking.categories):
        if STANDARD.index(lower) > STANDARD.index(higher):
            yield f"{higher} over {lower}"


def _aim(ranking: Ranking) -> str:
    aim = "low" if ranking.low else "high"
    return f"{aim} ({ranking.qualifier} or better)" if ranking.qualifier else aim
