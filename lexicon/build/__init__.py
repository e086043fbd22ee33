"""Building the `default` lexicon from pictures and human color naming."""
