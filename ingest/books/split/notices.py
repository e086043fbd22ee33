"""What only stood where a poem might: a notice, a motto, an essay at either end of the book."""

from versehue.ingest.books.split.blocks import count_lines, set_aside
from versehue.ingest.books.split.sections import Piece
from versehue.ingest.books.split.trimming import epigraph_size
from versehue.ingest.books.split.typography import is_verse


def remove_notices(pieces: list[Piece]) -> list[Piece]:
    sizes = [count_lines(piece.body) for piece in pieces]
    closed = max((n for n, piece in enumerate(pieces) if piece.sections[0].follows == "closing words"), default=0)
    if not closed or sum(sizes[closed:]) > sum(sizes) / 5 or any(p.sections[0].listed for p in pieces[closed:]):
        closed = len(pieces)
    in_verse = [is_verse(piece.body) for piece in pieces[:closed]]
    first, last = 0, closed - 1
    if sum(in_verse) > closed / 2:
        first, last = in_verse.index(True), last - in_verse[::-1].index(True)
    has_prose_poems = not all(in_verse[first:last])
    has_titles = sum(bool(piece.title) for piece in pieces) > len(pieces) / 2
    mottoes = {piece for piece in pieces if epigraph_size(piece.body) == len(piece.body)}
    remaining: list[Piece] = []
    for n, piece in enumerate(pieces):
        vouched = piece.title and piece.title.listed and has_prose_poems
        motto = piece in mottoes and len(mottoes) < len(pieces) / 4 and not vouched
        notice = has_titles and not piece.title and n < closed and not in_verse[n]
        if n < closed and (first <= n <= last or vouched) and not motto and not notice:
            remaining.append(piece)
        else:
            reason = "epigraph" if motto else "back matter" if n > last else "notice" if remaining else "front matter"
            set_aside((block for section in piece.sections for block in section.blocks), reason)
    return remaining
