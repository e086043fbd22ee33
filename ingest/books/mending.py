"""Damage that text takes on its way into a file: a second encoding, and words broken over a line end."""

from versehue.files import decode
from versehue.terms import BASIC_COLORS


def decode_book(raw: bytes, name: str) -> str:
    return encoded_once(decode(raw, name))


def encoded_once(text: str) -> str:
    """UTF-8 that was read as Windows-1252 or Mac Roman and saved again, as it was meant.

    >>> encoded_once("oâ€™er the cafÃ©")
    'o’er the café'
    """
    # Most books are spared the library's import.
    if text.isascii() or not any(sign in text for sign in ("Ã", "Â", "â€", "â\x80", "Å", "‚Ä", "√")):
        return text
    from ftfy import fix_encoding

    return "\n".join(line if line.isascii() else fix_encoding(line) for line in text.split("\n"))


def is_word(letters: str) -> bool:
    from versehue.ingest.lemmas.dictionary import look_up

    return bool(look_up(letters.lower()))


def made_whole(start: str, end: str) -> str:
    """The word whose halves stand on two lines. A compound keeps its hyphen.

    >>> made_whole("scar", "let"), made_whole("blood", "red")
    ('scarlet', 'blood-red')
    """
    is_compound = (
        is_word(start) and is_word(end) and ((end in BASIC_COLORS and len(start) > 3) or not is_word(start + end))
    )
    return f"{start}-{end}" if is_compound else start + end
