"""A written sheet, its audit, and the game that it implies."""
