"""The splitter: from the blocks of a book to its poems. `book.split` runs the steps in order."""
