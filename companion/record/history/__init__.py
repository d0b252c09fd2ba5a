"""All the games at once: a summary of each, which are copies, and the record book's figures."""
