"""From a file, or typed rows, to the sheets that are written in it."""
