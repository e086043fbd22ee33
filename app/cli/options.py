"""Options that several commands share: which works, and through which lens."""

import re
from typing import Annotated

import typer

from versehue.errors import VersehueError
from versehue.scope import Evidence, Normalizer, Selection, Weighting, Words

AuthorOption = Annotated[
    list[str] | None,
    typer.Option("--author", metavar="NAME", help="Only this poet; a surname will do. Repeatable."),
]
CollectionOption = Annotated[
    list[str] | None, typer.Option("--collection", metavar="TITLE", help="Only this book. Repeatable.")
]
YearsOption = Annotated[str | None, typer.Option("--years", metavar="FROM-TO", help="Only these years: 1910-1919.")]
WhereOption = Annotated[
    list[str] | None,
    typer.Option("--where", metavar="COLUMN=VALUE", help="Only poems with this value in a kept column. Repeatable."),
]
ThresholdOption = Annotated[
    float | None, typer.Option("--threshold", help="The least z at which a word counts for a color.")
]
WeightingOption = Annotated[
    Weighting | None,
    typer.Option("--weighting", case_sensitive=False, help="Weigh poems by their words, or equally."),
]
WordsOption = Annotated[
    Words | None,
    typer.Option("--words", case_sensitive=False, help="Words that name a color, those that only evoke one, or all."),
]
EvidenceOption = Annotated[
    Evidence | None,
    typer.Option("--evidence", case_sensitive=False, help="'observed' leaves out words whose colors are inferred."),
]
NormalizerOption = Annotated[
    Normalizer,
    typer.Option("--normalizer", case_sensitive=False, help="The mode of BiRank; the paper's is like hits."),
]


def selection_of(
    author: list[str] | None,
    collection: list[str] | None = None,
    years: str | None = None,
    where: list[str] | None = None,
    ids: list[str] | None = None,
) -> Selection:
    span = None if years is None else year_span(years)
    return Selection(author or (), collection or (), span, pairs(where, "--where", "form=sonnet"), ids or ())


def year_span(years: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,4})\s*(?:(?:-|–|\.\.)\s*(\d{1,4})\s*)?", years)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise VersehueError(f"{years!r} is no span of years. Write it like 1910-1919, or 1912.")
    return int(match[1]), int(match[2] or match[1])


def pairs(given: list[str] | None, option: str, example: str) -> dict[str, str]:
    found = {}
    for pair in given or ():
        name, sign, value = pair.partition("=")
        if not sign or name.strip() in found:
            raise VersehueError(f"{option} takes each name once, with a value, such as {example}; not {pair!r}.")
        found[name.strip()] = value.strip()
    return found
