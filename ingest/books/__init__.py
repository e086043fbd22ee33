"""Files to books of poems. `shelf.read_books` is the way in."""
