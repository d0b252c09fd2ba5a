"""The page for phones: thin routes over `table`. Its routes are private, and may change in any release."""
