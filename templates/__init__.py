"""Private. The sheet's layout, the rules card, fonts, and blank sheets ready to print."""
