"""Titles as people type them."""

import re

_WORD = re.compile(r"[^\W_]+")


def plain(title: str) -> str:
    """A title without case or punctuation."""
    return " ".join(_WORD.findall(title.casefold().replace("'", "").replace("’", "")))
