"""Text to lemmas: the cleaning step of the paper."""
