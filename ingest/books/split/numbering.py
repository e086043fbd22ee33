"""Tells numbered poems from the numbered parts and stanzas of one poem."""

from collections import Counter
from itertools import pairwise
from statistics import median, mode

from versehue.ingest.books.split.blocks import count_lines
from versehue.ingest.books.split.headings import SPACED, WIDE, Heading
from versehue.ingest.books.split.levels import TitleStyle
from versehue.ingest.books.split.sections import Piece, Section
from versehue.ingest.books.split.typography import is_ornament

_SONNET = 14
_LONGEST_LYRIC = 70  # lines; a run of longer members is a long poem in parts


def promote_numbered_titles(sections: list[Section], bound: bool) -> bool:
    """Where most titles come with a number, the numbers count poems. Makes each pair one plain heading."""
    numbered = {section: n for section in sections if (n := _number_at(section)) is not None}
    named = {section: name for section, n in numbered.items() if (name := _name(section, n)).name}
    if len(named) < (3 if bound else 8):
        return False
    weight = median(section.headings[numbered[section]].weight for section in named)
    series = mode(label.series for section in named if (label := section.headings[numbered[section]].label))
    plain = [s for s in sections if s not in numbered and s.names and (s.listed or s.weight >= weight)]
    members, expected = [], 1
    for section, n in numbered.items():
        number = section.headings[n]
        if number.label and number.label.series == series:
            in_turn = section in named and (number.label.number == expected or section.weight >= min(weight, SPACED))
            if in_turn or number.weight >= max(weight, SPACED):
                members.append(section)
                expected = number.label.number + 1
    listed = sum(name.listed for name in named.values())
    overruled = listed < len(named) / 2 and sum(section.listed for section in sections) - listed >= 2
    one_long_poem = len(members) < 8 and len(plain) < 2 and _lines(sections) > _LONGEST_LYRIC * len(members)
    if overruled or one_long_poem or len(named) < 2 * len(plain) or len(named) < 0.7 * len(members):
        return False
    for section in members:
        number = section.headings[numbered[section]]
        name = named.get(section, number)
        if name is not number:
            section.headings.remove(number)
            name.blocks[:0], name.weight = number.blocks, max(name.weight, number.weight)
        name.label, name.listed = None, True
    return True


def _number_at(section: Section) -> int | None:
    """The place of its first bare number. In "I. Life" over "I.", the first names a group."""
    labels = [(n, heading.label) for n, heading in enumerate(section.headings) if heading.label and heading.label.bare]
    if len(labels) > 1:
        (_, first), (place, second) = labels[:2]
        alike = first.series == second.series and section.headings[place].weight >= SPACED
        if first.name and (second.name or alike):
            return place
    return labels[0][0] if labels else None


def split_numbered(pieces: list[Piece], style: TitleStyle, bound: bool) -> list[Piece]:
    """A titled sequence is one poem, unless the book is made of such runs or sets their numbers as titles."""
    runs = {piece: _members(piece) for piece in pieces}
    # Numbers that run on through the sections of a book count its poems, as do those whose first lines are listed.
    sure = {piece for piece, run in runs.items() if _first_number(run) > 2}
    sure |= {piece for piece, after in pairwise(pieces) if after in sure and runs[piece]}
    if not bound or len(sure) < 3:
        sure = set()
    for piece, run in runs.items():
        if sum(block.opens_poem for member in run for block in member.sections[0].body[:1]) > len(run) / 2:
            sure.add(piece)
    runs = {piece: run for piece, run in runs.items() if piece in sure or _may_be_poems(piece, run, bound)}
    sizes = {piece: _lines(piece.sections) for piece in pieces}
    members = sum(map(len, runs.values()))
    made_of_runs = sum(sizes[piece] for piece in runs) >= 0.7 * sum(sizes.values())
    made_of_runs &= len(pieces) <= 2 or members >= 8 * len(pieces)
    result = []
    for piece in pieces:
        run = runs.get(piece, [])
        prominent = len(run) >= 8 and median(m.title.weight for m in run if m.title) >= max(WIDE, style.weight)
        if run and (made_of_runs or prominent or piece in sure):
            opening = piece.sections[: piece.sections.index(run[0].sections[0])]
            result += [Piece(opening, piece.title)] if opening else []
            result += map(_named, run)
        else:
            piece.doubt = f"its {len(run)} numbered parts may be poems" if len(run) >= 12 else ""
            result.append(piece)
    return result


def split_untitled(piece: Piece) -> list[Piece]:
    """A book with no headings parts its poems by wider spaces or by ornaments."""
    if len(piece.sections) < 4 or any(section.headings for section in piece.sections[1:]):
        return [piece]
    pieces = [Piece(piece.sections[:1], None if len(piece.sections) > 8 else piece.title)]
    for section in piece.sections[1:]:
        if all(map(is_ornament, section.body)):
            pieces[-1].sections.append(section)
        else:
            pieces.append(Piece([section]))
    return pieces


def _members(piece: Piece) -> list[Piece]:
    """The piece cut at its outermost numbers."""
    members: list[Piece] = []
    series, expected, inner = "", 0, 0
    for section in piece.sections:
        numbers = [(h, h.label) for h in section.headings if h.label and h.label.bare and h is not piece.title]
        # "I. Life" over "I." names a group.
        if len(numbers) > 1 and numbers[0][1].name and not numbers[1][1].name and numbers[0][1].number != expected:
            del numbers[0]
        heading, label = numbers[0] if numbers else (None, None)
        if label and label.series == series and label.number == inner != expected:
            inner += 1
        elif heading and label and series in ("", label.series):
            restarts = label.number == 1 and members and heading is section.headings[0] and heading.weight < SPACED
            if restarts:
                inner = 2
            else:
                members.append(Piece([], heading))
                series, expected, inner = label.series, label.number + 1, 2 if len(numbers) > 1 else 0
        if members:
            members[-1].sections.append(section)
    return members


def _may_be_poems(piece: Piece, members: list[Piece], bound: bool) -> bool:
    if len(members) < 3:
        return False
    labels = {h.label.series for section in piece.sections for h in section.headings if h.label}
    lengths = [_lines(member.sections) for member in members]
    ((usual, count),) = Counter(lengths).most_common(1)
    if labels & {"canto", "fit", "fytte", "duan", "act"} or median(lengths) > _LONGEST_LYRIC:
        return False
    if usual == _SONNET and count >= 0.7 * len(members):
        return bound or len(members) >= 30
    single = sum(len(member.sections[0].body) == 1 for member in members)
    stanzas = count >= 0.7 * len(members) and single >= 0.7 * len(members)
    spaced = median(member.title.weight for member in members if member.title) > SPACED
    return not stanzas and len(members) >= 8 and (bound or (spaced and len(members) >= 20))


def _name(section: Section, place: int) -> Heading:
    """The title with or under a number, else the number."""
    number, *below = section.headings[place : place + 2]
    for heading in below if not number.name else []:
        titled = heading.listed or heading.case != "sentence" or heading.text[-1] not in ".!?" or heading.blocks[0].rank
        if titled and not heading.label and heading.text[0] not in "[(":
            return heading
    return number


def _first_number(run: list[Piece]) -> int:
    label = run[0].title.label if run and run[0].title else None
    return label.number if label else 0


def _named(member: Piece) -> Piece:
    first = member.sections[0]
    return Piece(member.sections, member.title and _name(first, first.headings.index(member.title)))


def _lines(sections: list[Section]) -> int:
    return sum(count_lines(section.body) for section in sections)
