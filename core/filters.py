"""The grammar of filters, which `--where`, groups, `Selection` and the reading room share.

form=sonnet       form=sonnet|ode      form=sonnet,ode     any of these; a cell may list several tags
gender!=male                                               every other poem
year<1900         year>=1900           year=1900-1919      numbers, and dates written like 1912-03-01
themes=           themes!=                                 the cell is empty, or is not
"""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from versehue.errors import VersehueError, unknown

Where = str | Sequence["str | Condition"] | Mapping[str, Any]

_CONDITION = re.compile(r"([^=<>!~≠≤≥]+?)\s*(!=|<=|>=|=|<|>)\s*(.*)", re.DOTALL)
_AND = re.compile(r"\s*&&?\s*|\s+and\s+", re.IGNORECASE)
_OR = re.compile(r"\s+or\s+.*[=<>]|[,;|][^=<>]+[=<>]", re.IGNORECASE)
_NUMBER = r"-?\d+(?:\.\d+)?"
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_RANGE = re.compile(rf"({_NUMBER})\s*(?:-|–|\.\.)\s*({_NUMBER})|(\d{{3}}0)s")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_FORMS = "Write it like form=sonnet, form=sonnet|ode, gender!=male, year<1900 or year=1900-1919."


@dataclass(frozen=True)
class Condition:
    column: str
    sign: str
    value: str

    def __str__(self) -> str:
        return f"{self.column}{self.sign}{self.value}"

    def passing(self, cells: Iterable[Any], has_tags: bool = True) -> set[Any]:
        """Which of a column's values pass. None stands for an empty cell.

        >>> sorted(Condition("themes", "=", "race").passing(["Race, Africa", "Labor", "Race"]))
        ['Race', 'Race, Africa']
        """
        texts = {cell: _folded(cell) for cell in cells}
        if self.sign in _ORDERS:
            test = self._order(texts.values())
            return {cell for cell, text in texts.items() if text and test(text)}
        tags = {cell: {text, *(_listed(text, "[,;|]") if has_tags else ())} for cell, text in texts.items()}
        known, equal = set[str]().union(*tags.values()), set()
        for value in self._values(known):
            test = self._span(value) if value not in known and _RANGE.fullmatch(value) else value.__eq__
            found = {cell for cell, own in tags.items() if any(map(test, own))}
            # Left unsaid, a slip would select too few poems, or with != all of them.
            near = get_close_matches(value, known, 1, 0.75) if not found and value.isalpha() else []
            if near and value not in near[0] and near[0] not in value:
                raise unknown(self.column, value, near)
            equal |= found
        return equal if self.sign == "=" else texts.keys() - equal

    def _values(self, known: set[str]) -> list[str]:
        """A value that the column has is taken as it stands, whatever signs it holds."""
        whole = _folded(self.value)
        if whole in known or not whole:
            return [whole]
        if whole[0] in "=<>!~" or _OR.search(whole):
            raise VersehueError(f"The filter {str(self)[:80]!r} is not understood. {_FORMS}")
        return [v for part in _listed(whole, r"\|") for v in ([part] if part in known else _listed(part, "[,;]"))]

    def _span(self, value: str) -> Callable[[str], bool]:
        low, high = span(value)
        return lambda text: bool(re.fullmatch(_NUMBER, text)) and low <= float(text) <= high

    def _order(self, texts: Iterable[str]) -> Callable[[str], bool]:
        is_date = bool(_DATE.fullmatch(self.value))
        pattern, read = (_DATE.pattern, str) if is_date else (_NUMBER, float)
        if not re.fullmatch(pattern, self.value):
            raise VersehueError(f"In {str(self)[:80]!r}, {self.sign} needs a number or a date like 1912-03-01.")
        if odd := sorted(text for text in texts if text and not re.fullmatch(pattern, text)):
            kind = "such date" if is_date else "number"
            raise VersehueError(f"{self} cannot be told: the column has {odd[0][:40]!r}, which is no {kind}. Use =.")
        return lambda text: bool(_ORDERS[self.sign](read(text), read(self.value)))


def conditions(where: Where) -> tuple[Condition, ...]:
    """All must hold. A mapping gives each column a value, or a list of values.

    >>> [str(each) for each in conditions("gender != male & year<1900")]
    ['gender!=male', 'year<1900']
    """
    if isinstance(where, Mapping):
        return tuple(_equality(str(column), value) for column, value in where.items())
    found: list[Condition] = []
    for text in [where] if isinstance(where, str) else where:
        if isinstance(text, Condition):
            found.append(text)
            continue
        parts = [_CONDITION.fullmatch(part.strip()) for part in _AND.split(text)]
        # "venue=Smith & Sons" is one condition.
        for match in parts if all(parts) else [_CONDITION.fullmatch(text.strip())]:
            if not match:
                raise VersehueError(f"The filter {text[:80]!r} is not understood. {_FORMS}")
            found.append(Condition(*match.groups()))
    return tuple(found)


def is_filter(text: str) -> bool:
    return bool(re.search("[=<>≠≤≥]", text))


def span(text: str) -> tuple[float, float]:
    """The ends of "1910-1919", "1910..1919", "1910s" or "1912"."""
    found = _RANGE.fullmatch(text.strip()) or re.fullmatch(f"({_NUMBER})()()", text.strip())
    if found:
        low = float(found[1] or found[3])
        if (high := low + 9 if found[3] else float(found[2] or low)) >= low:
            return low, high
    raise VersehueError(f"{text[:80]!r} is no span of years or numbers. Write it like 1910-1919, or 1912.")


def year_span(text: str) -> tuple[int, int]:
    first, last = span(text)
    return int(first), int(last)


def _equality(column: str, value: Any) -> Condition:
    if re.search("[=<>!]", column):
        raise VersehueError(f"{column!r} is no column. Give such a filter as text: where='gender!=male'.")
    values = [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)
    # No value at all is not the empty value: it passes nothing.
    return Condition(
        column, "=", "|".join("" if one is None else str(one).strip() for one in values) if values else "|"
    )


def _folded(cell: object) -> str:
    return "" if cell is None else " ".join(str(cell).casefold().split())


def _listed(text: str, separators: str) -> list[str]:
    return [item for part in re.split(separators, text) if (item := part.strip())]
