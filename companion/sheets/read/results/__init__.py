"""Tables of results: finding them on a tab, suggesting a role for each column, and reading the rows by those roles."""
