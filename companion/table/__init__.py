"""Everything that a player can do to a game, with no terminal in it. Questions and news are values."""
