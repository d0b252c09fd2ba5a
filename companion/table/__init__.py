"""Private. Everything that a player can do to a game, with no terminal in it.

A question is a returned value and news is data. `cli` asks, words and draws them.
"""
