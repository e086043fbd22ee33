"""Word-color tables: read, write, build and evaluate."""
