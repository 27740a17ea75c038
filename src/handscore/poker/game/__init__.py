"""Games as values: their rules, the named games, and house games in files."""

from handscore.poker.game.rules import GAMES, Game, as_game

__all__ = ["GAMES", "Game", "as_game"]
