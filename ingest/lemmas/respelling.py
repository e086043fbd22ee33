"""Rules that take an elided, archaic, dialect or damaged form to a word in the dictionary."""

import re
from collections.abc import Iterable
from functools import lru_cache

from versehue.ingest.lemmas.dictionary import STOPWORDS, frequency, look_up

_LONGEST_WORD = 40
_CLITICS = re.compile(r"('(s|ll|ve|re|m))+$")
_NEGATION = re.compile("n't$|...'nt$")
_AFTER_STOPWORD = re.compile(r"'(d|t|n|l|le|lt|rt|se|st|dst|th|the|ee|em|ye)'?$")

Rules = list[tuple[re.Pattern[str], list[str]]]


def _rules(table: dict[str, str]) -> Rules:
    return [(re.compile(pattern), choices.split("|")) for pattern, choices in table.items()]


# What stands for an apostrophe or a British spelling: any known word will do.
_REGULAR = _rules(
    {
        "(?<=e)'d$": "d",
        "'d$": "ed|",
        "in'$": "ing",
        "(?<=..)y'd$": "ied",
        "o'er": "over",
        "(?<=..)our": "or",
        "gray": "grey",
    }
)
# An apostrophe may be a lost letter, and "thou" and "he" had their own endings. The commonest word wins.
_ELIDED = _rules(
    {
        r"(?<=.)'(?=.)": "e|o|i|u|a|ve|ae|oe|",
        r"(?<=[aeou])'(?=[^aeiou]|[aeiou].)": "r|l",
        r"(?<=...)'$": "d|t|e|l|w",
        r"(?<=..)(eth|est|'st|'dst)$": "ing|ed",
        r"(?<=...)(eth|est|'st)$": "e|",
        r"(?<=..)'t$": "ed",
        r"^'": "h|ae",
    }
)
# Early modern and dialect spelling. Names look much the same, so these must reach a word in common use.
_OLD = _rules(
    {
        r"(?<=...)in$": "ing",
        r"(?<=..[^aeiou])e$": "",
        r"(?<=..[^aeiou])es$": "s",
        r"(?<=..)(ie|ye)$": "y",
        r"(?<=.[aeo])yes$": "ys",
        r"(?<=..([^aeiou]))\1e?$": "",
        r"(?<=...)ick$": "ic",
        r"(?<=..[fhkpx])t$": "ed",
        r"(?<=.[aeiou])st$": "ssed",
        r"(?<=.[aeiou])pt$": "pped",
        r"(?<=...[dtw])st$": "",
        r"(?<=.)y(?=.)": "i",
        r"(?<=[aeiolr])u(?=[aei'])": "v",
        r"^v(?=[^aeiou])": "u",
        r"^i(?=[ou])": "j",
        r"(?<=...)ah(?=s?$)": "er|or",
        r"^er(?=[^aeiou]..)": "a",
    }
)
# What early modern spellings of one word have in common, step by step.
_SKELETON = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"vv": "w",
        r"aun": "an",
        r"(?<=[aeo])w|v": "u",
        r"(?<=...)(ey|ie|ye)(?=s?$)|[jy]": "i",
        r"(?<=..)(ck|c|que)(?=e?s?$)": "k",
        r"ouer(?=s?$)": "our",
        r"(?<=.)(ee|ea|ie(?=.)|ei)|(?<=[^aeiou])e(?=[^aeiou]es?$)": "E",
        r"oa|(?<=[^aeiou])o(?=[^aeiou]es?$)": "O",
        r"(?:(?<=[^aeiouEO]{2})|(?<=[aeiou]{2}[^aeiou])|(?<=[EO][^aeiou])|(?<=[aeo]u))e(?=[sd]?$)": "",
        r"([^aeiou])\1": r"\1",
    }.items()
]
_SHORTEST_SKELETON = 5


def skeleton(form: str) -> str:
    """The key under which the dictionary lists the modern form.

    >>> skeleton("clowdes") == skeleton("clouds"), skeleton("cleere") == skeleton("clear")
    (True, True)
    """
    for pattern, replacement in _SKELETON:
        form = pattern.sub(replacement, form)
    return "~" + form


@lru_cache(maxsize=4096)
def respell(form: str) -> str | None:
    """The lemma of a form that the dictionary lacks, if a change or two makes it a known word."""
    if len(form) > _LONGEST_WORD:
        return None
    bare = form.strip("'")
    if "'" in form:
        if (stem := _CLITICS.sub("", bare)) != bare:
            return look_up(stem) or respell(stem)
        if _NEGATION.search(bare):
            return "not"
        if (lemma := look_up(_AFTER_STOPWORD.sub("", bare))) in STOPWORDS or (lemma := look_up(bare)):
            return lemma
    regular = _changes([form.lstrip("'")], _REGULAR)
    for candidate in (*regular, *_changes(regular, _REGULAR)):
        if lemma := look_up(candidate):
            return lemma
    elided = _changes([form, *regular], _ELIDED) if "'" in form or form.endswith(("eth", "est")) else []
    return (
        _commonest(elided, at_least=0 if "'" in bare else 1)
        or _commonest(_changes([bare, *regular], _OLD), at_least=1)
        or _commonest(_changes(elided, _ELIDED + _OLD), at_least=5)
        or (look_up(skeleton(form)) if len(form) >= _SHORTEST_SKELETON and form.isalpha() else None)
    )


def _commonest(candidates: Iterable[str], at_least: int) -> str | None:
    lemmas = [lemma for lemma in map(look_up, candidates) if lemma and frequency(lemma) >= at_least]
    return max(lemmas, key=frequency, default=None)


def _changes(forms: Iterable[str], rules: Rules) -> list[str]:
    return [
        form[: match.start()] + choice + form[match.end() :]
        for form in forms
        for pattern, choices in rules
        if (match := pattern.search(form))
        for choice in choices
    ]
