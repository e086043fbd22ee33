"""Which new poem is which stored one. Words tell, before titles and places do."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from versehue.ingest.works import opening
from versehue.records import Poem
from versehue.titles import plain

Count = Callable[[Poem], Mapping[str, int]]

# The share of their pairs of words that two versions of a poem have in common, under two titles and under one.
_ALIKE, _ALIKE_IF_NAMESAKES = 0.4, 0.2
_MOST_SHARERS = 20  # a title or a pair of words that more poems have points to none of them
_CANDIDATES = 3


@dataclass(frozen=True, eq=False)
class Version:
    """A poem as a file or the study has it, and the id of the book where it is or will be."""

    poem: Poem
    book: str = ""

    @cached_property
    def title(self) -> str:
        return plain(self.poem.title)

    @cached_property
    def opening(self) -> str:
        return opening(self.poem)

    @property
    def content(self) -> str:
        return self.poem.text or self.opening

    @cached_property
    def pairs(self) -> Counter[tuple[str, str]]:
        return Counter(pairwise(["", *plain(self.poem.text).split(), ""])) if self.poem.text else Counter()


def match(new: Sequence[Version], old: Sequence[Version], count: Count) -> dict[Version, Version]:
    """For each new poem that is a version of an old one, that one. `count` gives a poem's lemmas."""
    found: dict[Version, Version] = {}
    for key in (
        lambda v: (v.content, v.book, v.title),
        lambda v: (v.content, v.book),
        lambda v: (v.content, v.title),
        lambda v: v.content,
    ):
        found |= _equal(*_left(new, old, found), key)
    return found | _alike(*_left(new, old, found), count)


def rewritten(
    new: Sequence[Version], old: Sequence[Version], found: Mapping[Version, Version]
) -> dict[Version, Version]:
    """A poem with other words is still the same, if no other in its book has its title, before or now."""

    def place(version: Version) -> Hashable:
        return version.book, version.title

    uses = Counter(map(place, new)) | Counter(map(place, old))
    left, free = _left(new, old, found)
    return _equal([version for version in left if uses[place(version)] == 1], free, place)


def shared(one: Mapping[Any, int], other: Mapping[Any, int]) -> float:
    """The part that two sets of counts have in common."""
    common = sum(min(one[key], other[key]) for key in one.keys() & other.keys())
    return common / max(sum(one.values()), sum(other.values()), 1)


def _left(
    new: Sequence[Version], old: Sequence[Version], found: Mapping[Version, Version]
) -> tuple[list[Version], list[Version]]:
    taken = set(found.values())
    return [version for version in new if version not in found], [version for version in old if version not in taken]


def _equal(
    new: Sequence[Version], old: Sequence[Version], key: Callable[[Version], Hashable]
) -> dict[Version, Version]:
    waiting = defaultdict[Hashable, deque[Version]](deque)
    for version in old if new else ():
        waiting[key(version)].append(version)
    return {version: same.popleft() for version in (new if old else ()) if (same := waiting.get(key(version)))}


def _alike(new: Sequence[Version], old: Sequence[Version], count: Count) -> dict[Version, Version]:
    sharers = defaultdict[Hashable, list[Version]](list)
    for version in old if new else ():
        for sign in (version.title, version.opening, *version.pairs):
            sharers[sign].append(version)

    def having(sign: Hashable) -> list[Version]:
        return found if len(found := sharers.get(sign, [])) <= _MOST_SHARERS else []

    scored = []
    for version in new if old else ():
        nearest = Counter(other for pair in version.pairs for other in having(pair)).most_common(_CANDIDATES)
        for other in dict.fromkeys([*having(version.title), *having(version.opening), *dict(nearest)]):
            if score := _likeness(version, other, count):
                scored.append((score, version, other))
    found: dict[Version, Version] = {}
    taken = set()
    for _, version, other in sorted(scored, key=lambda entry: -entry[0]):
        if version not in found and other not in taken:
            found[version] = other
            taken.add(other)
    return found


def _likeness(one: Version, other: Version, count: Count) -> float:
    """0 for two poems."""
    if one.poem.text and other.poem.text:
        alike = shared(one.pairs, other.pairs)
    else:
        # Word counts have no pairs. A pair outlasts a change about as often as two single words do.
        alike = shared(count(one.poem), count(other.poem)) ** 2
    is_namesake, opens_alike = one.title == other.title, one.opening == other.opening
    if not opens_alike and alike < (_ALIKE_IF_NAMESAKES if is_namesake else _ALIKE):
        return 0
    return alike + 0.1 * (is_namesake + opens_alike + (one.book == other.book))
