"""Tells numbered poems from the numbered parts and stanzas of one poem."""

from collections import Counter
from statistics import median

from versehue.ingest.books.split.headings import SPACED, WIDE, Heading
from versehue.ingest.books.split.levels import TitleStyle
from versehue.ingest.books.split.looks import is_ornament
from versehue.ingest.books.split.sections import Piece, Section

_SONNET = 14
_LONGEST_LYRIC = 70  # lines; a run of longer members is a long poem in parts


def split_numbered(pieces: list[Piece], style: TitleStyle, bound: bool) -> list[Piece]:
    """A titled sequence is one poem, unless the book is made of such runs or sets their numbers as titles."""
    runs = {piece: run for piece in pieces if _may_be_poems(piece, run := _members(piece), bound)}
    sizes = {piece: _lines(piece.sections) for piece in pieces}
    members = sum(map(len, runs.values()))
    made_of_runs = sum(sizes[piece] for piece in runs) >= 0.7 * sum(sizes.values())
    made_of_runs &= len(pieces) <= 2 or members >= 8 * len(pieces) or _mostly_named(runs)
    result = []
    for piece in pieces:
        run = runs.get(piece, [])
        prominent = len(run) >= 8 and median(m.title.weight for m in run if m.title) >= max(WIDE, style.weight)
        listed = sum(member.sections[0].body[0].opens_poem for member in run if member.sections[0].body)
        if run and (made_of_runs or prominent or listed > len(run) / 2):
            opening = piece.sections[: piece.sections.index(run[0].sections[0])]
            result += [Piece(opening, piece.title)] if opening else []
            result += map(_named, run)
        else:
            piece.doubt = piece.doubt or (f"its {len(run)} numbered parts may be poems" if len(run) >= 12 else "")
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
    if _mostly_named({piece: members}):
        return bound or len(members) >= 12
    single = sum(len(member.sections[0].body) == 1 for member in members)
    stanzas = count >= 0.7 * len(members) and single >= 0.7 * len(members)
    spaced = median(member.title.weight for member in members if member.title) > SPACED
    return not stanzas and len(members) >= 8 and (bound or (spaced and len(members) >= 20))


def _mostly_named(runs: dict[Piece, list[Piece]]) -> bool:
    named = [bool((title := _name(member)) and title.name) for run in runs.values() for member in run]
    return len(named) >= 4 * len(runs) and sum(named) >= 0.8 * len(named)


def _name(member: Piece) -> Heading | None:
    """The title under a poem's number, else the number."""
    headings = member.sections[0].headings
    if not member.title or member.title.name:
        return member.title
    below = headings[headings.index(member.title) + 1 :][:1]
    return next((h for h in below if not h.label and h.text[0] not in "[(" and h.case != "sentence"), member.title)


def _named(member: Piece) -> Piece:
    return Piece(member.sections, _name(member))


def _lines(sections: list[Section]) -> int:
    return sum(len(block.lines) for section in sections for block in section.body)
