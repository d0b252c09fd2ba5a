"""Finding things on a tab: the grids, their totals, names and dates, and the numbers that are left over."""
