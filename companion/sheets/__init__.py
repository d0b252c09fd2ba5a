"""Score sheets: one layout, a writer for each format, and reading anybody's grid."""
