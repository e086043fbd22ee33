"""Options that several commands share: which works, and through which lens."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from versehue.errors import VersehueError
from versehue.filters import year_span
from versehue.scope import Evidence, Lens, Measure, Normalizer, Reading, Selection, Unit, Weighting, Words

Command = Callable[..., None]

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
    typer.Option("--where", metavar="FILTER", help="Such as form=sonnet|ode, gender!=male or year<1900. Repeatable."),
]
GroupOption = Annotated[
    list[str] | None, typer.Option("--group", metavar="NAME", help="Only this group of yours. Repeatable.")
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
    typer.Option("--words", case_sensitive=False, help="Which kinds of word count; evoked is seen and symbolic."),
]
EvidenceOption = Annotated[
    Evidence | None,
    typer.Option("--evidence", case_sensitive=False, help="'observed' leaves out words whose colors are inferred."),
]
ReadingOption = Annotated[
    Reading | None,
    typer.Option("--reading", case_sensitive=False, help="Read each word in its line, or count all as the paper does."),
]
NormalizerOption = Annotated[
    Normalizer,
    typer.Option("--normalizer", case_sensitive=False, help="The mode of BiRank; the paper's is like hits."),
]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace files that exist, whatever they hold.")]
SeedOption = Annotated[int, typer.Option("--seed", help="The same seed gives the same result.")]
ResamplesOption = Annotated[int, typer.Option("--resamples", help="How often to resample the poems, for intervals.")]
PermutationsOption = Annotated[int, typer.Option("--permutations", help="How often to shuffle the poems.")]
ByOption = Annotated[
    str,
    typer.Option(metavar="COLUMN", help="By collection, year, a column of metadata, your 'group's, or 'all' as one."),
]
ColorOption = Annotated[list[str] | None, typer.Option("--color", "--colour", help="Only this color. Repeatable.")]
ThingOption = Annotated[
    list[str] | None, typer.Option("--thing", metavar="WORD", help="Only color words said of this. Repeatable.")
]
StepOption = Annotated[int | None, typer.Option("--step", help="The years in a period; chosen to suit if left out.")]
MeasureOption = Annotated[
    Measure,
    typer.Option(
        "--measure",
        case_sensitive=False,
        help="Share of the weight, words in 1,000, or lightness, saturation and warmth.",
    ),
]
UnitOption = Annotated[
    Unit | None,
    typer.Option("--unit", case_sensitive=False, help="What to resample; poets, if the groups have several."),
]
ReferenceOption = Annotated[
    str, typer.Option("--reference", metavar="NAME", help="The poets to compare with; 'study' is the study's own.")
]
PeriodOption = Annotated[
    str | None, typer.Option("--period", metavar="FROM-TO", help="Only the reference's poems of these years.")
]


def years_of(typed: str | None) -> tuple[int, int] | None:
    return None if typed is None else year_span(typed)


def _selection(
    author: AuthorOption = None,
    collection: CollectionOption = None,
    years: YearsOption = None,
    where: WhereOption = None,
    group: GroupOption = None,
) -> Selection:
    return Selection(author or None, collection or None, years_of(years), where or (), group=group or None)


def _lens(
    threshold: ThresholdOption = None,
    weighting: WeightingOption = None,
    words: WordsOption = None,
    evidence: EvidenceOption = None,
    reading: ReadingOption = None,
) -> Lens:
    return Lens(threshold, weighting, words, evidence, reading)


_MAKERS: dict[str, Callable[..., object]] = {"selection": _selection, "lens": _lens}


def shared(*without: str) -> Callable[[Command], Command]:
    """Put the filters in place of a command's parameter `selection`, and the settings in place of `lens`."""

    def decorate(command: Command) -> Command:
        own = inspect.signature(command, eval_str=True).parameters
        made = {
            name: [option for option in inspect.signature(make).parameters.values() if option.name not in without]
            for name, make in _MAKERS.items()
            if name in own
        }

        @wraps(command)
        def run(**given: Any) -> None:
            records = {name: _MAKERS[name](**{o.name: given.pop(o.name) for o in made[name]}) for name in made}
            command(**given, **records)

        listed = [p.replace(kind=p.KEYWORD_ONLY) for name in own for p in made.get(name, [own[name]])]
        run.__signature__ = inspect.Signature(listed)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in listed}
        return run

    return decorate


def pairs(given: list[str] | None, option: str, example: str) -> dict[str, str]:
    found = {}
    for pair in given or ():
        name, sign, value = pair.partition("=")
        if not sign or name.strip() in found:
            raise VersehueError(f"{option} takes each name once, with a value, such as {example}; not {pair!r}.")
        found[name.strip()] = value.strip()
    return found
