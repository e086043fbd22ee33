"""Why a scholar should look at a poem's split."""

from versehue.ingest.books.split.headings import SPACED
from versehue.ingest.books.split.levels import TitleStyle
from versehue.ingest.books.split.sections import Piece
from versehue.ingest.books.split.typography import prose_share


def raise_doubts(pieces: list[Piece], style: TitleStyle) -> None:
    has_titles = sum(bool(piece.title) for piece in pieces) > len(pieces) / 2
    in_prose = {piece for piece in pieces if prose_share(piece.body) >= 0.7}
    for piece in pieces:
        title = piece.title
        parts = [h for s in piece.sections[1:] for h in s.names[:1] if h.weight >= SPACED and h.case != "sentence"]
        if piece.doubt:
            continue
        if has_titles and not title:
            piece.doubt = "it has no title, and may be the end of the poem before it"
        elif style.has_contents and title and title.name and not title.listed:
            piece.doubt = "the contents do not list it"
        elif parts and not (style.has_contents and title and title.listed):
            piece.doubt = f"{parts[0].text!r} within it may be the title of another poem"
        elif piece in in_prose and not (title and title.listed) and len(in_prose) <= len(pieces) / 2:
            piece.doubt = "it is in prose, and may be a note"
