"""A whole study to one file, and back into any server."""
