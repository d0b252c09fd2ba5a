"""The game itself: immutable values and pure functions, with no I/O."""
