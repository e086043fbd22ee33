"""The errors that users are meant to read."""

import difflib
from collections.abc import Iterable


class VersehueError(Exception):
    """One plain line that names the cause and the remedy."""


class NotFoundError(VersehueError):
    """A name that the study, a lexicon or a palette does not have."""


def unknown(kind: str, asked: str, known: Iterable[str], remedy: str = "") -> NotFoundError:
    """The error for an unknown name, with the nearest known one."""
    names = sorted(set(known))
    # People type a surname or one word of a title, so each word of a name counts as that name.
    spellings = {part.casefold(): name for name in names for part in (*name.split(), name)}
    nearest = difflib.get_close_matches(asked.casefold(), spellings, n=1)
    if nearest:
        hint = f"Did you mean {spellings[nearest[0]]!r}?"
    elif remedy or not names:
        hint = remedy
    else:
        hint = f"Choose from: {', '.join(names[:15])}{', ...' if len(names) > 15 else '.'}"
    return NotFoundError(f"Unknown {kind} {asked[:100]!r}. {hint}".strip())
