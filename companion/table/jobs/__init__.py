"""The jobs. Each takes a `Table` and what it was told, and gives a reply. `catalogue.py` lists them all."""
