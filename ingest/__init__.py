"""Books to works to lemmas, and words to pictures."""
