"""A file that holds one poem, whose stanzas and parts must stay together."""

from versehue.ingest.books.split.blocks import Block, kept
from versehue.ingest.books.split.headings import SPACED, Heading
from versehue.ingest.books.split.sections import Piece, Section
from versehue.ingest.books.split.typography import case_of, is_prose, is_verse, key, label_of, plain
from versehue.ingest.books.split.wording import GROUP

_MANY, _MANY_NUMBERS = 8, 20


def is_collection(pieces: list[Piece], first: Heading | None) -> bool:
    """Whether a file with no mark of a book holds several poems all the same. `first` opens the file."""
    if len(pieces) < 2:
        return False
    titles = [piece.title for piece in pieces if piece.title]
    if len(pieces) < _MANY_NUMBERS:  # of parts or stanzas, most likely
        titles = [title for title in titles if title.name or not (title.label and title.label.bare)]
    if len(titles) < 2:
        return False
    if all(title.weight >= SPACED for title in titles[1:]) or sum(title.weight >= SPACED for title in titles) > 2:
        return True
    # With a single blank line above, a title is told from a part's only by being set like the first.
    cases = ["sentence" if title.text[-1] == "!" else title.case for title in titles]
    if first is titles[0] and first.case == "upper":
        return cases.count("upper") >= 0.9 * len(cases)
    alike = first is not None and cases.count(first.case) >= 0.7 * len(cases) and first.case != "sentence"
    many = first is not None and len({title.text for title in titles if len(title.text) > 2}) >= max(
        _MANY, 0.8 * len(titles)
    )
    return many or (alike and first is titles[0] and len(titles) >= 3)


def one_poem(blocks: list[Block], stated: str) -> Piece:
    """All of `blocks` but the notes at their end. The first line is the title, if it looks like one.

    Under a title that the file has `stated`, a line such as "To My Brother" is a dedication.
    """
    has_verse = is_verse(kept(blocks))
    for block in blocks:
        block.aside = block.aside if block.aside in ("notes", "closing words") and has_verse else ""
    blocks = kept(blocks)
    if len(blocks) > 2 and GROUP.fullmatch(blocks[0].text.strip(".")) and _is_title(blocks[1]):
        blocks = blocks[1:]  # "Poems", over the first page of a book
    if len(blocks) < 2 or not _is_title(blocks[0]) or (stated and _is_second_to(stated, blocks[0])):
        return Piece([Section(body=blocks)])
    text = plain(blocks[0].text)
    title = Heading(blocks[:1], text, SPACED, case_of(text), None)
    return Piece([Section([title], blocks[1:])], title)


def _is_second_to(stated: str, block: Block) -> bool:
    return not block.rank and set(key(block.text)).isdisjoint(word for word in key(stated) if len(word) > 3)


def detach_title(blocks: list[Block]) -> None:
    """Parts a file's first line from the verse right under it, if it is written as a title."""
    if blocks and len(blocks[0].lines) > 2 and not is_prose(blocks[0]):
        first, second = map(plain, blocks[0].lines[:2])
        if case_of(first) in ("upper", "title") and first[-1].isalnum() and case_of(second) != case_of(first):
            blocks[:1] = blocks[0].cut(1)


def _is_title(block: Block) -> bool:
    text = plain(block.text)
    label = label_of(text)
    if block.rank or len(block.lines) == 1:
        return len(text) <= 200 and text[-1] not in ",;" and not (label and label.number == 1 and not label.name)
    return len(block.lines) == 2 and case_of(text) in ("upper", "title")
