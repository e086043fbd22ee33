"""From the chance at each place to poems: where each starts and ends, and what its title is."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile

from versehue.ingest.books.split import anthologies, wording
from versehue.ingest.books.split.blocks import Block, Layout, count_lines, kept, set_aside
from versehue.ingest.books.split.headings import SPACED, WIDE, Heading
from versehue.ingest.books.split.imprint import SEVERAL, is_byline
from versehue.ingest.books.split.listing import Entry
from versehue.ingest.books.split.places import Place
from versehue.ingest.books.split.sections import Piece, Section
from versehue.ingest.books.split.trimming import epigraph_size
from versehue.ingest.books.split.typography import (
    case_of,
    is_ornament,
    is_prose,
    is_verse,
    key,
    label_of,
    person_in,
    plain,
    prose_share,
)

SURE = 1000
_LONGEST_MOTTO = 12  # lines
_LONGEST_PRELUDE = 150
_LONGEST_PROSE_POEM = 6000  # characters
_CLOSINGS = (("the", "end"), ("finis",))
_COMMENDATION = re.compile(r"(?i)(?:to|on|upon|in praise of) ")


def to_pieces(places: list[Place], chances: Sequence[float], entries: list[Entry], layout: Layout) -> list[Piece]:
    """A poem opens at a section whose places together are likelier than not, under the likeliest."""
    pieces: list[Piece] = []
    sections = list(dict.fromkeys(place.section for place in places))
    lives = anthologies.lives(sections) if layout.author in ("", SEVERAL) else {}
    work, poet, is_life = 0, "", False
    for section, group in groupby(zip(places, chances, strict=True), lambda pair: pair[0].section):
        offered = list(group)
        title, chance = _likeliest(offered), min(SURE, sum(pair[1] for pair in offered))
        if marked := section.blocks[0].work:  # the markup is believed
            chance, title = SURE * (marked != work), next((h for h in section.headings if h.blocks[0].rank), None)
            work = marked
        section.chance = chance / SURE
        poet, is_life = lives.get(section, poet), section in lives or (is_life and not section.headings)
        if is_life:
            section.chance = 0
            set_aside(section.blocks, "biography")
        elif chance >= SURE / 2:
            pieces.append(Piece([section], title, author=poet))
        elif pieces:
            pieces[-1].sections.append(section)
    pieces = [part for piece in _opening_poem(places, chances, pieces) + pieces for part in _after_commendations(piece)]
    numbers = {section: number for number, section in enumerate(sections)}
    for piece in pieces:
        _restore(piece)
        _end(piece, is_last=piece is pieces[-1])
        number = numbers[piece.sections[0]]
        _settle_title(piece, [s for s in sections[max(0, number - 3) : number] if not kept(s.body)], layout.title)
        _complete_title(piece, entries)
    # Names between the poems head them if one heads the first, and else sign them.
    are_signed = bool(pieces) and not any(person_in(heading.text) for heading in pieces[0].above[-2:])
    for before, piece in pairwise(pieces):
        _return_last_lines(before, piece, are_signed)
    pieces = [piece for piece in pieces if not all(map(is_ornament, piece.body))]
    mottoes = [piece for piece in pieces if not piece.body[0].work and epigraph_size(piece.body) == len(piece.body)]
    for piece in mottoes if len(mottoes) < len(pieces) / 4 else ():
        set_aside((block for section in piece.sections for block in section.blocks), "epigraph")
    return anthologies.parted_at_signatures(_without_essays([piece for piece in pieces if piece.body]))


def _without_essays(pieces: list[Piece]) -> list[Piece]:
    """In a book of verse, prose before the first poem or after the last is an essay if it is long or named as one."""
    in_verse = [n for n, piece in enumerate(pieces) if prose_share(piece.body) < 0.7]
    if not in_verse or len(in_verse) < 0.95 * (in_verse[-1] - in_verse[0] + 1):
        return pieces
    for n, piece in enumerate(pieces):
        if in_verse[0] <= n <= in_verse[-1] or piece.body[0].work or _opens_in_verse(piece.body):
            continue
        is_long = sum(len(block.text) for block in piece.body) > _LONGEST_PROSE_POEM
        if is_long or (piece.title and wording.ESSAY.search(piece.title.text)):
            set_aside((block for section in piece.sections for block in section.blocks), "essay in prose")
    return [piece for piece in pieces if piece.body]


def _opens_in_verse(body: list[Block]) -> bool:
    """As a poem with long notes does."""
    opening = takewhile(lambda block: not is_prose(block) or len(block.text) < 300, body)
    return count_lines(block for block in opening if len(block.lines) > 2 and is_verse([block])) >= 8


def _likeliest(offered: list[tuple[Place, float]]) -> Heading | None:
    """Of two that are nearly as likely, the first names a group."""
    poet = anthologies.poets_with_dates(offered[0][0].section.headings)
    headed = [(place.heading, chance) for place, chance in offered if place.heading and place.heading not in poet]
    named = [(heading, chance) for heading, chance in headed if heading.likeness == 100 or not is_byline(heading.text)]
    named = [pair for n, pair in enumerate(named) if not n or not wording.KIND.fullmatch(pair[0].text)]
    title, best = max(named, key=lambda pair: pair[1], default=(None, 0))
    for heading, chance in named:
        is_alike = title and heading.case == title.case and SPACED <= heading.weight <= WIDE
        title = heading if chance >= (0.5 if is_alike else 0.8) * best else title
    is_imprint = title and title.blocks[0].aside and kept(offered[0][0].section.body) and not title.listed
    return None if is_imprint else title


def _opening_poem(places: list[Place], chances: Sequence[float], pieces: list[Piece]) -> list[Piece]:
    """Much verse before the first title is a poem all the same."""
    sections = list(dict.fromkeys(place.section for place in places))
    opening = sections[: sections.index(pieces[0].sections[0])] if pieces else sections
    verse = {section: count_lines(kept(section.body)) for section in opening if is_verse(kept(section.body))}
    if pieces and sum(verse.values()) < max(60, sum(count_lines(section.body) for section in sections) / 4):
        return []
    fit = [n for n, section in enumerate(opening) if verse.get(section, 0) > _LONGEST_MOTTO]
    fit = fit or [n for n, section in enumerate(opening) if kept(section.body)]
    fit = fit or [n for n, section in enumerate(opening) if is_verse(section.body)]
    if not fit:
        return []
    above = [(chance, place) for place, chance in zip(places, chances, strict=True) if place.number <= fit[0]]
    chance, best = max(above, key=lambda pair: pair[0])
    if chance >= SURE / 10:
        return [Piece(opening[best.number :], best.heading)]
    return [Piece(opening[fit[0] :], next((h for h in opening[fit[0]].names if h.weight >= SPACED), None))]


def _restore(piece: Piece) -> None:
    """Takes back what was set aside as front or back matter, where it proves to be this poem."""
    first = piece.sections[0]
    was_aside = any(block.aside for block in first.body[:1] + (piece.title.blocks if piece.title else []))
    for section in piece.sections:
        was_aside = was_aside and (section is first or not section.announced)
        is_part = section.label and not section.announced and count_lines(section.body) > 30
        if was_aside or section.blocks[0].work or (is_part and not prose_share(section.body)):
            blocks = section.blocks
            start = blocks.index(piece.title.blocks[0]) if section is first and piece.title else 0
            for block in blocks[start:] if was_aside or not section.announced else ():
                block.aside = ""


def _end(piece: Piece, is_last: bool) -> None:
    """Sets aside what follows the poem: a notice, the motto of the next group, the matter at the back."""
    level = max(piece.title.weight if piece.title else 0, SPACED)
    rest = [section for section in piece.sections[1:] if not section.blocks[0].work]
    if not rest:
        return
    in_verse = [section for section in piece.sections if is_verse(kept(section.body))]
    later = set(piece.sections[piece.sections.index(in_verse[-1]) + 1 :] if in_verse else ())
    has_begun, reason = is_verse(piece.sections[0].body), ""
    for section in rest:
        body = kept(section.body)
        names = [h for h in section.names if h.weight >= level and not wording.INNER.fullmatch(h.text)]
        is_short = count_lines(body) <= _LONGEST_MOTTO
        names_group = any(h.weight > level or wording.GROUP.search(h.text) for h in names)
        is_closed = is_last and any(key(heading.text) in _CLOSINGS for heading in section.headings[:1])
        if has_begun and (is_closed or section.follows == "closing words") and not section.label:
            reason = "back matter"
        elif has_begun and section.announced and section.blocks[-1].aside not in ("", "preface"):
            reason = section.blocks[-1].aside
        elif section in later and (names or (is_last and section.headings and count_lines(body) > 2)):
            reason = "back matter" if is_last else "notice"
        elif has_begun and names and section is rest[-1] and is_short and (names_group or _is_motto(section)):
            reason = "epigraph"
        elif section.label and count_lines(body) > 30 and is_verse(body):
            reason = ""
        set_aside(section.blocks, reason)
        has_begun = has_begun or is_verse(body)


def _is_motto(section: Section) -> bool:
    return not section.body or epigraph_size(section.body) == len(section.body)


def _settle_title(piece: Piece, earlier: list[Section], book: str) -> None:
    """The number or the prelude of a poem's first part is no title. `earlier` are the sections just before."""
    title, first = piece.title, piece.sections[0]
    if not title or title.blocks[0].work:
        return
    below = first.headings[first.headings.index(title) + 1 :]
    later = (h.label for section in piece.sections[1:] for h in section.headings if h.label and not h.blocks[0].aside)
    if label := title.label:
        numbers = [other.number for other in later if other.series == label.series]
        is_part = (
            label.number == 1
            and numbers[:1] == [2]
            and not (label.bare and not label.name and any(h.label for h in below))
        )
    else:
        is_dedication = key(title.text) == ("dedication",)
        is_frame = is_dedication or wording.FRAMING.match(title.text) or wording.INNER.fullmatch(title.text)
        is_part = bool(is_frame) and count_lines(piece.body) > _LONGEST_PRELUDE
    names_group = wording.GROUP.search(title.text) and below and _is_name(below[0])
    if names_group and (key(title.text) in (key(book), ("poems",)) or below[0].weight >= title.weight):
        piece.title = below[0]
    elif is_part:
        parted = [h for section in earlier if section.announced for h in section.headings[:-1][:1]]
        names = [
            h for h in parted + piece.above if h.name and not h.label and not (h.case != "upper" and person_in(h.text))
        ]
        names = names or ([] if label else _over_first_part(piece))
        piece.name = names[-1].text if names else "" if label else title.text
        piece.title = None if not names or names[-1] not in first.headings else names[-1]
    elif label and label.bare and not label.name and below and _is_name(below[0]) and first.body:
        piece.title = below[0]


def _over_first_part(piece: Piece) -> list[Heading]:
    """After its prelude, a long poem's name may stand over its first canto."""
    pairs = (pair for section in piece.sections[1:4] for pair in pairwise(section.headings))
    return [name for name, part in pairs if part.label and part.label.number == 1 and _is_name(name)][:1]


def _is_name(heading: Heading) -> bool:
    is_worded = heading.case != "sentence" or heading.text[-1] not in ".!?" or heading.listed or heading.blocks[0].rank
    return bool(
        is_worded and not heading.label and heading.text[0] not in "[(" and not wording.INNER.fullmatch(heading.text)
    )


def _complete_title(piece: Piece, entries: list[Entry]) -> None:
    """A title such as "Lines" or "Fable II" takes in what stands under it, as does one that the contents print so."""
    title, first = piece.title, piece.sections[0]
    if not title or len(piece.body) < 2:
        return
    below = next(iter(first.headings[first.headings.index(title) + 1 :]), None)
    blocks = below.blocks if below else piece.body[:1]
    text = below.text if below else plain(blocks[0].text)
    if (
        label_of(text)
        or len(text) > 250
        or len(piece.body) <= len(blocks)
        or not (below or _may_be_subtitle(blocks[0]))
    ):
        return
    entry = " ".join(key(entries[title.entry].line)) if title.entry >= 0 and title.likeness < 100 else ""
    is_listed = bool(below) and " ".join(key(f"{title.text} {text}")) in entry
    is_named = below and title.label and title.label.counts_poems and not title.name and _is_name(below)
    if (
        is_listed
        or is_named
        or (wording.BARE_TITLE.fullmatch(title.text) and wording.OCCASION.match(text) and not is_byline(text))
    ):
        title.blocks += blocks
        title.text = f"{title.text.rstrip('.')}. {text}" if is_named else f"{title.text} {text}"
        first.headings = [heading for heading in first.headings if heading is not below]
        first.body = [block for block in first.body if block not in blocks]


def _may_be_subtitle(block: Block) -> bool:
    """Not a stanza."""
    return (
        len(block.lines) == 1
        or case_of(block.text) != "sentence"
        or any(map(str.islower, (line.lstrip()[0] for line in block.lines)))
    )


def _return_last_lines(before: Piece, piece: Piece, are_signed: bool) -> None:
    """Where titles have no space of their own, a poem's lone last line or signature stands among them."""
    headings = piece.sections[0].headings
    while piece.title and piece.above and not headings[0].blocks[0].aside and not piece.sections[0].follows:
        line = headings[0]
        if line.label or line.listed or line.blocks[0].work or wording.GROUP.search(line.text):
            return
        if person_in(line.text):
            if line.weight > piece.title.weight or not (are_signed or line.weight < piece.title.weight):
                return
            if line.weight == piece.title.weight >= SPACED:
                return
        elif line.weight >= SPACED or line.case == "upper":
            return
        before.sections[-1].body += headings.pop(0).blocks


def _after_commendations(piece: Piece) -> list[Piece]:
    """Between the half title of an epic and its first book may stand a poem to its author, and a preface."""
    first = piece.sections[0]
    names = [heading for heading in first.names if heading.weight >= WIDE]
    if len(names) < 2 or not _COMMENDATION.match(names[-1].text) or names[-1].listed or not is_verse(first.body):
        return [piece]
    for n, section in enumerate(piece.sections[1:6], 1):
        if any(h.label and h.label.number == 1 and h.label.series in ("book", "canto") for h in section.headings):
            section.chance = first.chance
            return [Piece(piece.sections[:n], names[-1]), Piece(piece.sections[n:], name=names[-2].text)]
    return [piece]
