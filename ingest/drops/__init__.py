"""Files dropped into the reading room: a copy of each, how it was split, and the scholar's edits to the split."""
