"""Everything that a player can do, with no terminal or browser in it. Start at `jobs/catalogue.py`."""
