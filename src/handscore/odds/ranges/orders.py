"""The classes of each game, best first."""

ORDERS: dict[str, str] = {}
