"""Forms that are two words, told apart by their neighbors: "a rose" and "the sun rose"."""

import re
from collections.abc import Iterator

_SUBJECT = "i|thou|he|she|it|we|ye|you|they|who|which"
_POSSESSIVE = "my|thy|his|her|its|our|your|their"
_OBJECT = f"the|an?|me|thee|him|us|them|{_POSSESSIVE}"
_MODAL = "to|shall|will|may|might|must|can|could|would|should|do|did|not"
_NOUN_CUE = (
    f"the|an?|this|these|those|each|every|no|any|some|one|whose|yon|{_POSSESSIVE}|[a-z]+'s|"
    "of|in|on|with|from|like|as|is|was|de"
)
_FLOWER_CUE = (
    "red|white|pink|yellow|crimson|pale|wild|sweet|fair|fresh|lovely|lonely|early|sickly|little|last|full|"
    "blown|dead|summer|june|garden|damask|briar|brier|musk|moss|lily|[a-z]+(ous|less|ful|ing|ed|'d|est)"
)
_RISER = (
    "sun|moon|star|dawn|day|smoke|mist|cloud|wind|storm|tide|water|incense|curtain|spirit|heart|bosom|"
    "voice|cry|shout|sound|song|music|murmur|tumult|men|there|then|up|whence|higher|[a-z]{3,}ly|[a-z]+[^aiosu']s"
)
_RISING = f"up|to|from|above|over|o'er|upon|high|again|once|out|before|against|slowly|the|an?|{_POSSESSIVE}"


def _cue(before: str, after: str = "(?!)", unless: str = "(?!)", both: str = "(?!)") -> re.Pattern[bytes]:
    """Matches "previous next": the first is one of `before`, or the second one of `after`, or it is `both`.

    It never matches if the first is one of `unless`. A neighbor beyond a sign or a line's end is empty.
    """
    return re.compile(f"(?!({unless}) )(({before}) .*|.* ({after})|{both})".encode())


# A form, what else it can mean, and when it does. In doubt the dictionary's reading stands.
_READINGS = [
    (
        "rose",
        "rise",
        _cue(
            f"{_SUBJECT}|{_RISER}",
            _RISING,
            unless=f"{_NOUN_CUE}|{_FLOWER_CUE}",
            both="(|that|now|till|still) (in|on|at|as|like|with|through|into|still|[a-z]+(ly|ing))",
        ),
    ),
    (
        "leaves",
        "leave",
        _cue(f"{_SUBJECT}|never|nor|but", f"{_OBJECT}|it|you|no|not|behind", f"{_NOUN_CUE}|green|dead|dry"),
    ),
    ("wound", "winding", _cue("he|she|it|had|was|were", "up|about|a?round|along|through|its", _NOUN_CUE)),
    ("ground", "grind", _cue("i|he|she|we|they")),
    ("dove", "dive", _cue("i|he|she|we|they")),
    ("lead", "leaden", _cue("of|like|with|molten|dull|cold")),
    ("pine", "pining", _cue(f"{_SUBJECT}|{_MODAL}", "for|away", _NOUN_CUE)),
    ("art", "be", _cue("thou|who|that|which|what|where|why", "thou|not")),
    ("may", "maytime", _cue("of|in|the|till|sweet|merry")),
]

# Leading with the literal lets the search skip ahead; "?" stands for any character beyond ASCII.
_FINDERS = {
    form: re.compile(rf"{form}(?<![a-z'?-]{form})(?![a-z'?-])(?= *([a-z']*))".encode()) for form, _, _ in _READINGS
}


def other_readings(text: str) -> Iterator[tuple[int, str, str]]:
    """Start, form and meaning of each whole word whose neighbors overrule the dictionary."""
    plain = text.replace("?", "!").encode("ascii", "replace").lower()
    for form, meaning, cue in _READINGS:
        for match in _FINDERS[form].finditer(plain):
            behind = plain[max(match.start() - 40, 0) : match.start()].rstrip(b" ")
            previous = behind[len(behind.rstrip(b"abcdefghijklmnopqrstuvwxyz'")) :]
            if cue.fullmatch(b"%b %b" % (previous, match[1])):
                yield match.start(), form, meaning
