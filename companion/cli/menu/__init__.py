"""The menu that a bare `companion` offers."""
