"""A game in full. Its name alone may hide a changed deck or other rules."""

from dataclasses import fields

from handscore.poker.game import GAMES, Game

_DECK_SETTINGS = {"decks", "jokers", "bug", "wild"}  # Those that Game.named takes.


def game_code(game: Game) -> str:
    """The Python for a game, as a `game=` argument: its name, if that is enough."""
    changes = _changes(game)
    if changes is None:
        return repr(game)
    return f"Game.named({game.name!r}, {changes})" if changes else repr(game.name)


def game_words(game: Game) -> str:
    """A game for a message, with its deck if that is not the usual one."""
    changes = _changes(game)
    if changes is None:
        changes = (
            f"hole={game.hole}, ranks={game.ranks!r}, decks={game.decks}, jokers={game.jokers}"
        )
    return f"{game} ({changes})" if changes else game.name


def _changes(game: Game) -> str | None:
    """The arguments that make a game from the one of its name, or None if there are no such."""
    named = GAMES.get(game.name)
    if named is None:
        return None
    changed = [f.name for f in fields(game) if getattr(game, f.name) != getattr(named, f.name)]
    if not _DECK_SETTINGS.issuperset(changed):
        return None
    return ", ".join(f"{name}={getattr(game, name)!r}" for name in changed)
