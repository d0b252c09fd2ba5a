"""Backups: packing one, the dated ones that make themselves, and bringing back what one holds besides its games."""
