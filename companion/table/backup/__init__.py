"""Backups: packing one, and the dated ones that make themselves. `intake` brings one back."""
