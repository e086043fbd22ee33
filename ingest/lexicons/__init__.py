"""Lexicons at work on words as people write them: looked up, amended, imported, evaluated and built."""
