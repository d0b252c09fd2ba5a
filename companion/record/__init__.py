"""The turn notation, the game record, and the folder where games are kept."""
