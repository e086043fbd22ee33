"""Decides at which sections a poem opens, and which heading there is its title."""

import re

from versehue.ingest.books.split.frame import BYLINE
from versehue.ingest.books.split.headings import SPACED, WIDE, Heading
from versehue.ingest.books.split.levels import GENRE, TitleStyle
from versehue.ingest.books.split.sections import Piece, Section
from versehue.ingest.books.split.typography import is_ornament, person_in

_SUBTITLE = re.compile(r"(?i)[(\[\"“]|(?:an?|to|for|after|from|by|in|on|written|inscribed|dedicated) ")


def find_pieces(sections: list[Section], style: TitleStyle, inner: set[Heading]) -> list[Piece]:
    pieces: list[Piece] = []
    series: set[str] = set()  # how the parts of the poem so far are numbered
    has_parts = False
    upcoming = _next_series(sections, style)
    for section, next_series, parted in zip(sections, upcoming, _parts_follow(sections, style), strict=True):
        names = [heading for heading in section.headings if heading not in inner]
        # A title that an introduction parted from its verse still waits for it.
        waiting = (
            bool(pieces) and not pieces[-1].sections[-1].body and not section.listed and section.weight < style.weight
        )
        if not pieces or (not waiting and _opens(section, names, style, series, has_parts)):
            title = _title(names, style, next_series, parted)
            if pieces and title:
                _return_last_line(pieces[-1], section, title)
            pieces.append(Piece([section], title))
            below = section.headings[section.headings.index(title) + 1 :] if title else section.headings
            series, has_parts = set(), any(heading.weight >= SPACED for heading in below)
        else:
            pieces[-1].sections.append(section)
            below = section.headings
        series.update(heading.label.series for heading in below if heading.label)
    return pieces


def _return_last_line(before: Piece, section: Section, title: Heading) -> None:
    """Where titles have no space of their own, a poem's lone last line stands among them."""
    line = section.headings[0]
    plain = line.weight < SPACED and line.case != "upper" and not line.label and not line.listed
    if plain and line is not title and not person_in(line.text) and not GENRE.search(line.text):
        before.sections[-1].body += section.headings.pop(0).blocks


def _next_series(sections: list[Section], style: TitleStyle) -> list[set[str]]:
    """For each section, the numberings that go on after it before another title comes."""
    upcoming: list[set[str]] = []
    ahead: set[str] = set()
    for section in reversed(sections):
        upcoming.append(ahead)
        if section.label and section.label.number > 1:
            ahead = ahead | {section.label.series}
        elif section.names and (section.listed or section.weight >= style.weight):
            ahead = set()
    return upcoming[::-1]


def _parts_follow(sections: list[Section], style: TitleStyle) -> list[bool]:
    """For each section, whether the next name is set as less than a title."""
    follow = [False]
    for section in reversed(sections[1:]):
        follow.append(section.weight < style.weight if section.names else follow[-1])
    return follow[::-1][: len(sections)]


def _opens(section: Section, names: list[Heading], style: TitleStyle, series: set[str], has_parts: bool) -> bool:
    if section.follows and not section.label:
        return True
    if not section.headings:
        first = section.body[0]
        apart = first.gap >= WIDE and SPACED <= style.weight <= WIDE and not style.has_contents
        return (first.opens_poem or (apart and not series)) and not is_ornament(first)
    if not names:
        return False
    if label := names[0].label:
        if label.series in series:
            return False
        if not any(heading.name for heading in names):  # a new division of the book, not of the poem
            return not label.bare and label.number > 2 and section.weight >= max(WIDE, style.weight)
        if label.number == 1 and len(names) == 1 and not names[0].listed:
            return False  # the parts start after an opening passage
    if section.listed or (section.body[:1] and section.body[0].opens_poem):
        return True
    weight = max(heading.weight for heading in names)
    if style.needs_listing:
        return False
    if weight >= style.weight:
        set_apart = weight > SPACED or (weight == SPACED and any(heading.case != "sentence" for heading in names))
        return set_apart or any(map(style.resembles, names))
    # Typists miscount blank lines; but parts begin where their poem begins.
    nearly = weight == WIDE - 1 and style.weight == WIDE
    return (
        nearly
        and not has_parts
        and not series
        and not label
        and (names[0].case == "upper" or style.resembles(names[0]))
    )


def _title(headings: list[Heading], style: TitleStyle, next_series: set[str], parted: bool) -> Heading | None:
    """Of the headings over a poem, those before its title name a section, and those after it a part."""
    for n, heading in enumerate(headings):
        if heading.label and heading.label.series in next_series:
            if any(above.name for above in headings[:n]):
                headings = headings[:n]
                break
            if heading.label.number == 1:
                return None  # the parts of a poem that has only the book's title
    named = [h for h in headings if h.name and (not h.label or h.label.bare)] or [h for h in headings if h.name]

    def fit(n: int) -> tuple[float, int]:
        heading = named[n]
        # Under a section's name, a title may have less space than the others. So may a first part, or a subtitle.
        first_of_section = SPACED <= heading.weight < WIDE and not parted and not _SUBTITLE.match(heading.text)
        prominent = heading.listed or heading.weight >= style.weight or first_of_section
        score = 4 * heading.listed + 2.5 * style.resembles(heading) + 2 * prominent
        score += heading.blocks[0].indent == style.indent
        if n + 1 < len(named) and GENRE.search(heading.text) and named[n + 1].weight >= min(SPACED, style.weight):
            score -= 2.25
        hugs = n > 0 and heading.weight <= named[n - 1].weight and heading.weight < SPACED
        if hugs and _SUBTITLE.match(heading.text) and not GENRE.search(named[n - 1].text):
            score -= 0.5
        if n > 0 and (byline := BYLINE.fullmatch(heading.text)) and person_in(byline[1]):
            score -= 4
        return score, n if prominent else -n

    return named[max(range(len(named)), key=fit)] if named else None
