"""The family's record book, and the files that it is written to."""
