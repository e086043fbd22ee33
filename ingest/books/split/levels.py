"""Learns from the book itself how its poems' titles are set."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import mode

from versehue.ingest.books.split.blocks import BOLD
from versehue.ingest.books.split.headings import SPACED, WIDE, Heading
from versehue.ingest.books.split.sections import Section
from versehue.ingest.books.split.typography import is_verse, key, person_in

GENRE = re.compile(
    r"(?i)\b(?:poems|pieces|verses|sonnets|songs|lyrics|ballads|odes|hymns|elegies|epigrams|epitaphs|rhymes"
    r"|translations|juvenilia|miscellaneous|miscellanies)\b"
)
COMMON_TITLE = re.compile(
    r"(?i)song|sonnet|ode|hymn|epi|to\W*$|to the same|frag|lines|stanzas|another|the same|untitled"
)
_INNER = re.compile(
    r"(?i)\W*(?:semi-?)?(?:chorus|refrain|burden|l?\W?envo[iy]|moral|(?:anti)?strophe|epode|recitative|air|antiphon"
    r"|(?:the )?argument|he|she)\b[\W\dIVX]*[ab]?\W*"
)


@dataclass(frozen=True, slots=True)
class TitleStyle:
    weight: float  # the least that a title has
    case: str
    indent: int
    has_contents: bool
    needs_listing: bool  # parts are set like titles, and only the contents tell them apart

    def resembles(self, heading: Heading) -> bool:
        """Capitals against small letters is a choice of the printer; the rest depends on the words."""
        return not heading.case or (heading.case == "upper") == (self.case == "upper")


def inner_headings(sections: list[Section], has_contents: bool) -> set[Heading]:
    """Those that belong inside a poem however they are set: "Chorus", and speakers who take turns."""
    names = [heading for section in sections for heading in section.names]
    keys = [key(heading.text) for heading in names]
    inner = set()
    for n, heading in enumerate(names):
        turns = keys[max(0, n - 4) : n + 5].count(keys[n])
        modest = heading.weight < WIDE or heading.blocks[0].rank == BOLD
        speaks = modest and (turns >= (2 if heading.weight < SPACED else 3) or heading.text.endswith(":"))
        speaks = speaks and len(keys[n]) <= 3 and not COMMON_TITLE.match(heading.text)
        belongs = (has_contents or heading.weight < WIDE) and _INNER.fullmatch(heading.text)
        if (speaks or belongs) and not heading.listed:
            inner.add(heading)
    return inner


def title_style(sections: list[Section], inner: set[Heading], entries_found: float) -> TitleStyle:
    named = [s for s in sections if s.body and not s.label and any(h not in inner for h in s.names)]
    trusted = entries_found >= 0.5 and sum(section.listed for section in named) >= 2
    level = _level(named, trusted)
    titles = [section for section in named if section.weight >= level]
    share_listed = sum(section.listed for section in titles) / max(1, len(titles))
    sure = [section.names[0] for section in titles if len(section.names) == 1]
    sure = sure or [section.names[-1] for section in titles]
    return TitleStyle(
        level,
        case=mode(["upper" if heading.case == "upper" else "title" for heading in sure] or [""]),
        indent=mode([heading.blocks[0].indent for heading in sure] or [0]),
        has_contents=trusted,
        needs_listing=trusted and entries_found >= 0.85 and 0.35 <= share_listed < 0.8,
    )


def _level(named: list[Section], trusted: bool) -> float:
    """Descends from the most prominent headings for as long as they merely group the next ones."""
    counts = Counter(section.weight for section in named)
    listed = Counter(section.weight for section in named if section.listed)
    # Of the headings without space above, only the commonest kind can be the titles.
    unspaced = sorted((weight for weight in counts if weight < SPACED), key=lambda w: counts[w] * w**3)[-1:]
    met = {heading.weight for section in named for heading in section.names[:2]} | set(counts)
    weights = sorted((weight for weight in met if weight >= SPACED), reverse=True) + unspaced
    level = weights[0] if weights else WIDE
    for weight in weights[1:]:
        above = [section for section in named if section.weight >= max(level, SPACED)]
        holding = [section for section in above if _holds(section, weight)]
        nested = len(holding) >= 0.6 * len(above)
        poets = sum(bool(person_in(section.names[0].text)) for section in holding) >= max(3, 0.8 * len(above))
        ratio = counts[weight] / len(above)
        if trusted:
            deeper = listed[weight] >= max(0.5 * counts[weight], 0.1 * listed.total()) or (
                nested and ratio >= 2 and weight > 1.5
            )
        elif weight >= SPACED:
            deeper = poets or ratio >= (0.5 if nested else 3) or (len(above) == 1 and ratio > 0)
        else:
            deeper = ratio >= 2 and (nested or len(above) <= 2)
        if deeper:
            level = weight
    return level


def _holds(section: Section, weight: float) -> bool:
    """Whether a second name follows the first, as a title follows the name of its section."""
    return any(heading.weight >= min(weight, SPACED) for heading in section.names[1:])


def vouch_for_groups(sections: list[Section], style: TitleStyle, inner: set[Heading]) -> None:
    """Lesser headings are titles after all under "Sonnets", or where there are too many for parts."""
    groups: list[tuple[Section, list[Heading]]] = []
    for section in sections:
        names = [heading for heading in section.names if heading not in inner]
        if section.weight >= style.weight:
            groups.append((section, [h for h in names if SPACED <= h.weight < style.weight][-1:]))
        elif groups and groups[-1][1] and names and not section.label and names[0].weight >= SPACED:
            groups[-1][1].append(names[0])
    for section, members in groups:
        if is_verse(section.body) and len(members) >= (2 if GENRE.search(section.headings[0].text) else 8):
            for heading in members:
                heading.listed = True
