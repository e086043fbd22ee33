"""Plays: known by their speeches, and read without cast lists, speakers' names and stage directions."""

import re
from collections import Counter
from dataclasses import replace
from itertools import accumulate, pairwise

from versehue.ingest.books.split import wording
from versehue.ingest.books.split.blocks import CAST, DIRECTION, SPEAKER, Block, Layout, count_lines, kept, set_aside
from versehue.ingest.books.split.sections import Piece, Section
from versehue.ingest.books.split.typography import case_of, is_prose, is_verse, key, label_of, plain

_NAME = r"(?:(?:(?i:mrs?|dr|st|capt|col|rev)\.|[A-Z\d]\.|[A-Z\d][\w'’-]*+) (?:of |the |and )?){0,3}[A-Z][\w'’-]*+"
_TAG = re.compile(rf"\s*[_=]?({_NAME})[_=]?(?:[,.]? ?[_=]?(?=[\[(])|[.:][_=]?(?:--|—|\s+|$)|(?<=[A-Z]{{2}})[_=]?$)")
_NO_SPEAKER = re.compile(
    r"(?i)(?:mrs?|dr|st|yes|no|oh?|ah|well|why|i|ay|[ivx]+|exit|exeunt|(?:act|scene|enter|dramatis)\b.*)"
)
_CAST = re.compile(
    r"(?i)\W*(?:the )?(?:dramatis person|(?:persons|characters|cast)\b(?:\W*$| (?:of|in|rep))|(?:names of the )?actors)"
)
_SCENE = re.compile(
    r"\W*(?:(?i:(?:the )?(?:first|second|third|fourth|fifth) act\W*$)|(?:ACT|Act|SCENE|Scene|Actus|Scena)\b(?! [a-z]))"
)
_MOVE = re.compile(
    r"[\s_\[(]*(?:Re-?[Ee]nter|Enter|Exit|Exeunt|CURTAIN|Curtain\W*$|Flourish\b|Alarum\b)\b(?! (?:not|in|thou|ye)\b)"
)
_BRACKETS = r"_?\[[^\]]*(?:\]_?\.?|$)|\(_[^)]*\)\.?|_\([^)]*\)\.?_|(?<=[.!?\n]) *_?(?:Exit|Exeunt)\b.*"
_ASIDE = re.compile(r"\s*_?[A-Z][A-Z. ]{2,30}_?[.:]? ?_?[\[(]")  # a direction after a speaker's name
_PERSON = re.compile(r"\W*(?:[A-Z]{2}|\w+(?: \w+)?[,.] )")
_FRAME = re.compile(r"(?i)\W*(?:the )?(?:prologue|induction|epilogue)\b\W*")
_SPEECH = 2500  # characters; few are longer
_LONGEST_SETTING = 20  # blocks
_LONGEST_SPEECH = 150  # lines


def is_play(blocks: list[Block]) -> bool:
    """Whether speeches fill the blocks, with a cast, scenes or entrances. Without those, it is a poem for voices."""
    signs = sum(
        2 * bool(_CAST.match(b.lines[0])) + bool(_SCENE.match(b.lines[0]) or _MOVE.match(b.lines[0])) for b in blocks
    )
    voices = (block for block in blocks if len(block.lines) == 1 and block.lines[0].endswith(":"))
    asides = (block for block in blocks if _ASIDE.match(block.lines[0]))
    if signs < 2 and len(list(asides)) < 5 and len(list(voices)) < 150:
        return False
    speeches = _speeches(blocks)
    if len(speeches) < 4:
        return False
    tops = [0, *accumulate(len(line) for block in blocks for line in block.lines)]
    spoken = sum(min(tops[b] - tops[a], _SPEECH) for a, b in pairwise([*speeches, len(tops) - 1]))
    return spoken > 0.7 * (tops[-1] - tops[min(speeches)]) and spoken > 0.3 * tops[-1]


def _speeches(blocks: list[Block]) -> dict[int, int]:
    """The lines, counted through the blocks, that name a speaker, and where the name ends in each."""
    lines = [(line, n == 0) for block in blocks for n, line in enumerate(block.lines)]
    set_off = {block.lines[0] for block in blocks if block.gap > 2 or block.rank}
    tags = {
        n: tag
        for n, (line, is_first) in enumerate(lines)
        if (tag := _TAG.match(line[:80])) and not _NO_SPEAKER.fullmatch(tag[1])
        if is_first or tag[1].isupper() or "_" in tag[0] or (line[0] == " " and lines[n - 1][0][-1] in ".!?]-—")
    }
    turns = Counter(tag[1] for tag in tags.values())
    if sum(count > 1 for count in turns.values()) < 2:
        return {}
    # One who speaks once is known by being set like the others.
    forms = Counter(_form(tag) for tag in tags.values() if turns[tag[1]] > 1)
    usual = {form for form, count in forms.items() if any(form[:2]) and count > forms.total() / 2}
    return {
        n: tag.end()
        for n, tag in tags.items()
        if turns[tag[1]] > 2 or (_form(tag) in usual and lines[n][0] not in set_off)
    }


def _form(tag: re.Match[str]) -> tuple[bool, bool, bool]:
    return tag[1].isupper(), "_" in tag[0], tag[0].rstrip("_ ")[-1].isalpha()


def whole_plays(layout: Layout, sections: list[Section], is_certain: bool) -> list[Piece]:
    """The plays of a book that holds nothing else. A new cast list starts another."""
    blocks = [block for section in sections for block in section.blocks]
    if not is_certain and not is_play([block for block in blocks if block.aside in ("", "title page", "preface")]):
        return []
    spoken = _spoken(blocks)
    if layout.genre or not spoken:
        return [Piece([Section(body=kept(blocks))])] if is_certain else []
    casts = [
        n for n, block in enumerate(blocks[: spoken[-1]]) if _CAST.match(block.lines[0]) and len(block.lines[0]) < 60
    ]
    casts = [a for a, b in pairwise([*casts, len(blocks)]) if sum(a < n < b for n in spoken) > 3]
    first = casts[0] if casts else _start(blocks, spoken[0])
    last = _end(blocks, spoken[-1])
    tops = [0, *accumulate(len(block.lines) for block in blocks)]
    silent = [b for n, m in pairwise([*spoken, last]) if tops[m] - tops[n] > _LONGEST_SPEECH for b in blocks[n + 1 : m]]
    outside = [b for b in kept(blocks[:first] + silent + blocks[last:]) if len(b.lines) > 3 and is_verse([b])]
    if not is_certain and count_lines(outside) > (
        0 if wording.COLLECTED.search(layout.title) else max(150, tops[-1] / 10)
    ):
        return []
    for block in blocks[first:last]:
        block.aside = block.aside if block.aside in ("notes", "index") or len(casts) > 1 else ""
    set_aside(blocks[last:], "back matter")
    if len(casts) < 2:
        return [Piece([Section(body=blocks[first:last])])]
    headings = {block: heading for section in sections for heading in section.headings for block in heading.blocks}
    pieces, ends = [], [0, *(_end(blocks, max(n for n in spoken if n < cast)) for cast in casts[1:]), last]
    for cast, (start, end) in zip(casts, pairwise(ends), strict=True):
        named = [headings[block] for block in blocks[start:cast][-30:] if block in headings and not block.aside]
        title = max(reversed(named), key=lambda heading: (heading.listed, heading.weight), default=None)
        pieces.append(Piece([Section([title] if title else [], blocks[cast:end])], title))
    return pieces


def _spoken(blocks: list[Block]) -> list[int]:
    """The blocks that hold a speech. A few lines in an introduction or a note may look like speeches too."""
    speeches = _speeches(blocks)
    runs: list[list[int]] = [[]]
    for n, (block, top) in enumerate(zip(blocks, accumulate((len(b.lines) for b in blocks), initial=0), strict=False)):
        if (
            block.aside not in ("notes", "index")
            and not _is_list(block)
            and any(top + at in speeches for at in range(len(block.lines)))
        ):
            runs[-1].append(n)
        elif runs[-1] and (block.gap > 2 or block.rank or n - runs[-1][-1] > 10) and not _is_scene(block):
            runs.append([])
    least = min(8, sum(map(len, runs)) / 10)
    full = [at for at, run in enumerate(runs) if len(run) > least]
    return [n for run in runs[full[0] : full[-1] + 1] for n in run] if full else []


def _start(blocks: list[Block], speech: int) -> int:
    near = range(max(0, speech - 25), speech)
    marks = (_SCENE, _MOVE, _FRAME)
    return next((n for n in near if any(mark.match(blocks[n].lines[0]) for mark in marks)), speech)


def _end(blocks: list[Block], speech: int) -> int:
    """The last speech may run on, and an epilogue may follow."""
    for n in range(speech + 1, len(blocks)):
        block = blocks[n]
        is_heading = block.rank or (len(block.lines) == 1 and (block.gap > 2 or block.text.isupper()))
        if block.aside or (is_heading and not _FRAME.match(block.text)):
            return n
    return len(blocks)


def _is_list(block: Block) -> bool:
    return len(block.lines) > 3 and sum(len(line.split()) < 4 for line in block.lines) > 0.6 * len(block.lines)


def spoken_only(body: list[Block]) -> tuple[list[Block], dict[str, list[str]]]:
    """The words that are spoken, and what was taken from among them."""
    _set_cast_aside(body)
    body = kept(body)
    speeches = _speeches(body)
    if len(speeches) < len(body) / 10:  # the markup has taken the names away
        speeches = {}
    lines = [line for block in body for line in block.lines]
    in_parentheses = sum(lines[n][end:].startswith("(") for n, end in speeches.items()) > 2
    direction = re.compile(_BRACKETS + r"|\([^)]*\)\.?" * in_parentheses)
    taken: dict[str, list[str]] = {SPEAKER: [], DIRECTION: []}
    spoken: list[Block] = []
    line, patience = 0, _LONGEST_SETTING
    for block in body:
        ends = [speeches.get(n, 0) for n in range(line, line + len(block.lines))]
        line += len(block.lines)
        # What stands between a scene's heading and its first speech sets the scene, unless it is verse.
        describes = bool(speeches) and (is_prose(block) or not _is_speech(block)) and not _FRAME.fullmatch(block.text)
        patience = 0 if any(ends) else _LONGEST_SETTING if _is_scene(block) else max(patience - 1, 0) * describes
        is_setting = patience > 0
        if is_setting or (not any(ends) and _is_direction(block)):
            taken[DIRECTION].append(block.text)
            continue
        said = []
        for text, end in zip(block.lines, ends, strict=True):
            if end:
                taken[SPEAKER].append(text[:end].strip())
            if not end and (_MOVE.match(text) or _SCENE.match(text)) and "[" not in text and "(" not in text:
                taken[DIRECTION].append(text.strip())
            else:
                said.append(text[end:])
        text = "\n".join(said)
        taken[DIRECTION] += [" ".join(found.split()) for found in direction.findall(text)]
        said = [line.strip(" ").lstrip(".:") for line in direction.sub("", text).split("\n") if key(line)]
        spoken += [replace(block, lines=said)] if said else []
    return spoken, taken


def _set_cast_aside(body: list[Block]) -> None:
    start = next((n for n, block in enumerate(body[:30]) if _CAST.match(block.lines[0])), None)
    if start is None:
        return
    for end in range(start + 1, min(len(body), start + 80)):
        block = body[end]
        opens = _SCENE.match(block.lines[0]) or _MOVE.match(block.lines[0]) or _FRAME.fullmatch(block.text)
        if opens or (end > start + 1 and _is_speech(block)):
            set_aside(body[:end], CAST)
            return
    set_aside(body[: start + 2], CAST)


def _is_speech(block: Block) -> bool:
    """A cast list may be as wordy, but names a person on each line."""
    persons = sum(bool(_PERSON.match(line)) or line.rstrip("_").endswith(".") for line in block.lines)
    return (
        len(block.lines) > 2
        and not _is_list(block)
        and persons < 0.6 * len(block.lines)
        and case_of(block.text) == "sentence"
    )


def _is_scene(block: Block) -> bool:
    return bool(_SCENE.match(block.lines[0])) and (len(block.lines) < 4 or is_prose(block))


def _is_direction(block: Block) -> bool:
    text = block.text
    is_italic = text[0] == "_" and text.rstrip(".")[-1:] == "_" and (len(block.lines) < 3 or is_prose(block))
    is_heading = len(block.lines) == 1 and (block.rank or label_of(plain(text)) or case_of(text) == "upper")
    is_discovery = re.match(r"[A-Z]{3,} (?:discovered|is discovered)\b", text)
    return bool(
        is_italic or is_heading or is_discovery or (_MOVE.match(text) and (len(block.lines) < 4 or is_prose(block)))
    )
