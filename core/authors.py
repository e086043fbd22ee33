"""One poet under many spellings: "Lowell, Amy, 1874-1925", "AMY LOWELL" and "Amy Lowell"."""

import re
import unicodedata
from functools import lru_cache

_YEAR = r"(?:(?:b|d|c|ca|fl)\.\s*|(?:born|died|active|approximately)\s+)*\d{3,4}\??(?:\s*(?:BCE?|AD|CE))?"
_SPAN = rf"(?:{_YEAR}|\d\d\??\s*BCE?)\s*[-–—]+\s*(?:{_YEAR}|\d\d?\??(?:\s*BCE?)?)?|[-–]\s*{_YEAR}"
_DATES = re.compile(rf"(?:,\s*(?:{_SPAN}|{_YEAR})|\s*[(\[](?:{_SPAN}|{_YEAR})[)\]]|\s(?:{_SPAN}))\.?(?=$|[ ,])")
_ASIDE = re.compile(r"\s*\(([^()]*)\)")
_NAME_PART = re.compile(r"(?:[^\W\d_]|[ .'’-])+")
_PARTICLES = frozenset({"de", "del", "della", "der", "di", "du", "la", "le", "van", "von", "of", "the", "and"})
_RANKS = frozenset({"sir", "dame", "lord", "baron", "baroness", "rev", "reverend", "dr", "prof"})
_FOLLOWS_NAME = re.compile(r"(?:jr|sr|ii|iii|iv)\.?$|(?:the|lord|lady|earl|countess|duke|duchess) ", re.I)
# Numerals, and initials run together ("WB YEATS").
_STAYS_LOUD = re.compile("[IVX]+|(?!JR|SR|MR|DR|ST)[B-DF-HJ-NP-TVWXZ]{2,3}")


@lru_cache(maxsize=4096)
def display_name(raw: str) -> str:
    """The name in reading order and ordinary capitals, without life dates.

    >>> display_name("DE LA MARE, WALTER, 1873-1956")
    'Walter de la Mare'
    """
    typed = " ".join(unicodedata.normalize("NFC", raw).split())
    name = _DATES.sub("", typed).strip(" ,") or typed
    # A full stop after a whole word closes a heading or a catalogue entry.
    name = re.sub(r"(?<=[^\W\d_]{4})\.$", "", name)
    return _capitals(_reading_order(name, dated=bool(_DATES.search(typed))))


@lru_cache(maxsize=4096)
def author_key(raw: str) -> str:
    """What the spellings of one name share: its letters, without case, accents or rank."""
    name = display_name(raw)
    if re.search(r"\b\w\.\s*\(", name) or re.search(r"\b\w\. ?\w\. .*\)$", name):
        name = _ASIDE.sub("", name)  # "H. D. (Hilda Doolittle)" only spells out its initials
    letters = unicodedata.normalize("NFKD", name.casefold()).replace("æ", "ae").replace("œ", "oe")
    words = re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))
    plain = [word for word in words if word not in _RANKS]
    # "Lord Byron" keeps his rank: a surname alone could be anyone's.
    return "".join(plain if len(plain) > 1 else words) or name.casefold()


def _reading_order(name: str, dated: bool) -> str:
    parts = [part.strip() for part in _ASIDE.sub("", name).split(",")]
    if len(parts) < 2 or not all(map(_NAME_PART.fullmatch, parts)) or _FOLLOWS_NAME.match(parts[1]):
        return name
    surname, given, *rest = parts
    after = [part for part in rest if part.casefold().rstrip(".") not in _RANKS]
    long_surname = sum(word.casefold() not in _PARTICLES for word in surname.split()) > 1
    is_list = (long_surname and " " in given and not dated) or " and " in name
    if is_list or not (dated or all(map(_FOLLOWS_NAME.match, after))):
        return name
    # Catalogues repeat a peer's surname: "Tennyson, Alfred Tennyson, Baron".
    given = given.removesuffix(f" {surname}")
    surname = re.sub(r"^De [Ll]a ", "de la ", surname)
    return ", ".join([f"{given} {surname}", *after])


def _capitals(name: str) -> str:
    if name.isupper() and len(name) <= 3:
        return name
    shouted = name.isupper()
    words = name.split(" ")
    for place, word in enumerate(words):
        core = word.strip(",.")
        is_loud = re.sub("^Ma?c", "", core).isupper() and (shouted or len(core) > 3)
        if not is_loud or not _NAME_PART.fullmatch(core) or _STAYS_LOUD.fullmatch(core):
            continue
        is_particle = place > 0 and core.casefold() in _PARTICLES - {"du", "van", "le"}
        words[place] = word.lower() if is_particle else re.sub(r"\bMc(\w)", _after_mc, word.title())
    return " ".join(words)


def _after_mc(match: re.Match[str]) -> str:
    return f"Mc{match[1].upper()}"
