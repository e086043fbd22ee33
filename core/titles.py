"""Titles as people type them."""

import re

_WORD = re.compile(r"[^\W_]+")


def plain(title: str) -> str:
    """A title without case or punctuation."""
    return " ".join(_WORD.findall(title.casefold().replace("'", "").replace("’", "")))


def title_key(title: str) -> str:
    """What a title is looked up by."""
    return plain(title)[:200]


def is_file_name(title: str, file: str | None) -> bool:
    """Whether a book has no title but the name of its file or folder.

    >>> is_file_name("poems", "poems.jsonl.gz"), is_file_name("Poems", "poems.csv")
    (True, False)
    """
    return f"{file}.".startswith(f"{title}.")
