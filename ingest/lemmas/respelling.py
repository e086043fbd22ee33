"""Rules that take an elided, archaic, dialect or damaged form to a word in the dictionary."""

import re
from collections.abc import Iterator

from versehue.ingest.lemmas.dictionary import is_common, look_up

LONGEST_WORD = 40

Rules = list[tuple[re.Pattern[str], list[str]]]


def _rules(table: dict[str, str]) -> Rules:
    return [(re.compile(pattern), choices.split("|")) for pattern, choices in table.items()]


# A verb ending becomes another ending that only verbs take, so "Elizabeth" and "tempest" stay whole.
_SURE = _rules(
    {
        r"'(s|ll|ve|re|m|t)$|n't$": "",
        r"'d$": "ed|d|",
        r"y'?[ed]d?$(?<!ye)": "ied",
        r"in'$": "ing",
        r"(?<=..)'?e?[s]'?t$(?<=[e']st)": "ing|ed|es|est|",
        r"(?<=..)eth$": "ing|ed|es",
        r"(?<=\w)'(?=\w)": "e|o|i|u|a|v|ve|",
        r"'$": "|e|g",
        r"^'": "",
        r"ou(?=r)": "o",
        r"gray": "grey",
    }
)
_DOUBTFUL = _rules(
    {
        r"(?<=...)in$": "ing",
        r"(?<=..[^aeiou])e$": "",
        r"(?<=..[^aeiou])es$": "s",
        r"(?<=..)ie$": "y",
        r"(?<=.[aeo])ye$": "y",
        r"(?<=..)([^aeiou])\1e?$": r"\1",
        r"(?<=...)ick$": "ic",
        r"(?<=..[cfhkps])t$": "ed|sed|ped",
        r"(?<=..[dtwy])st$": "",
        r"(?<=.)y(?=.)": "i",
        r"(?<=[aeiolr])u(?=[aei])": "v",
        r"^v(?=[^aeiou])": "u",
    }
)


def respell(form: str) -> str | None:
    """The lemma of a form that the dictionary lacks, if one or two changes make it a known word."""
    if len(form) > LONGEST_WORD:
        return None
    sure = list(_changes(form, _SURE))
    for candidate in (*sure, *(again for once in sure for again in _changes(once, _SURE))):
        if lemma := look_up(candidate):
            return lemma
    for candidate in _changes(form.removesuffix("'s").strip("'"), _DOUBTFUL):
        if (lemma := look_up(candidate)) and is_common(lemma):
            return lemma
    return None


def _changes(form: str, rules: Rules) -> Iterator[str]:
    for pattern, choices in rules:
        if pattern.search(form):
            yield from (pattern.sub(choice, form, count=1) for choice in choices)
