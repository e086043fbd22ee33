"""Texts to arrays of words. Each distinct run of letters is taken apart once, which is the speed."""

import re
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntFlag

import numpy as np
from numpy.typing import NDArray

from versehue.ingest.lemmas.cleaning import Cleaner, fold, plain_marks

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

# Blank words around each text, so that a word's neighbors can be asked for without looking at the edges.
MARGIN = 12
BLANK = 0

_PART, _PLAIN_COMPOUND = re.compile("[a-z]+"), re.compile("[a-z]+(-[a-z]+)+")
_MARKS = {",": 1, ".!?": 2, ';:()[]"': 4, "\n": 8, "-": 16}
_MARK_OF = np.array(
    [next((bit for marks, bit in _MARKS.items() if chr(code) in marks), 0) for code in range(129)], "u1"
)
# A chunk runs between ASCII spaces and signs.
_IN_CHUNK = np.array([chr(code).isalpha() or chr(code) in "'-" for code in range(128)] + [True])
_KEEP_CHUNKS = bytes(byte if _IN_CHUNK[min(byte, 128)] else 32 for byte in range(256)).lower()


class Gap(IntFlag):
    """What stands between a word and the next."""

    COMMA = 1
    STOP = 2
    PAUSE = 4
    LINE = 8
    HYPHEN = 16


@dataclass(frozen=True)
class Tokens:
    """Every word of some texts, with `MARGIN` blanks before, between and after them.

    `forms` are numbers given by the tokenizer, `starts` and `ends` count from the start of the word's text,
    `gaps` follow the word, and `texts` says which text it is in.
    """

    forms: Ints
    starts: Ints
    ends: Ints
    gaps: NDArray[np.uint8]
    capitals: Flags
    texts: Ints


class Tokenizer(dict[bytes, int]):
    """`number` is asked once for each distinct form, with its lemma, and never gives `BLANK`."""

    def __init__(self, cleaner: Cleaner, number: Callable[[str, str], int]) -> None:
        self._cleaner, self._number = cleaner, number
        self._firsts, self._words = array("q", [0]), array("q")

    def __missing__(self, chunk: bytes) -> int:
        text = chunk.decode(errors="surrogatepass")
        if _PLAIN_COMPOUND.fullmatch(text) and not self._cleaner.one_word(text):
            # Most parts have been met by themselves.
            rows = [self._firsts[self[part]] * 3 for part in chunk.split(b"-")]
            for part, row in zip(_PART.finditer(text), rows, strict=True):
                self._words.extend((*part.span(), self._words[row + 2]))
        else:
            for start, end, lemma in self._cleaner.words(text):
                self._words.extend((start, end, self._number(fold(text[start:end]), lemma)))
        self._firsts.append(len(self._words) // 3)
        self[chunk] = len(self)
        return len(self) - 1

    def tokenize(self, texts: Sequence[str]) -> Tokens:
        joined = plain_marks("\n".join(["", *texts, ""]))
        codes = np.minimum(np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), "<u4"), 128).astype(np.uint8)
        chunks = joined.encode(errors="surrogatepass").translate(_KEEP_CHUNKS).split()
        numbers = np.fromiter(map(self.__getitem__, chunks), np.intp, len(chunks))
        inside = _IN_CHUNK.take(codes)
        chunk_starts = np.flatnonzero(inside[1:] > inside[:-1]) + 1

        firsts = np.frombuffer(self._firsts, np.int64)
        sizes = firsts[numbers + 1] - firsts[numbers]
        rows = np.repeat(firsts[numbers] - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        starts, ends, forms = np.frombuffer(self._words, np.int64).reshape(-1, 3).take(rows, axis=0).T
        starts, ends = (np.repeat(chunk_starts, sizes) + edges for edges in (starts, ends))

        marks = _MARK_OF.take(codes)
        marked = np.flatnonzero(marks)
        before = np.searchsorted(starts, marked) - 1
        gaps = np.zeros(len(starts) + 1, np.uint8)
        between = marked >= np.append(ends, 0)[before]
        np.bitwise_or.at(gaps, before[between], marks[marked[between]])

        text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
        owners = np.repeat(np.arange(len(texts)), np.diff(np.searchsorted(starts, text_starts)))
        places = np.arange(len(starts)) + MARGIN * (owners + 1)

        def spread(values: NDArray[np.generic], blank: int = 0) -> NDArray:  # type: ignore[type-arg]
            padded = np.full(len(starts) + MARGIN * (len(texts) + 1), blank, values.dtype)
            padded[places] = values
            return padded

        return Tokens(
            spread(forms),
            spread(starts - text_starts[owners]),
            spread(ends - text_starts[owners]),
            spread(gaps[:-1], Gap.STOP | Gap.LINE),
            spread((codes[starts] >= ord("A")) & (codes[starts] <= ord("Z"))),
            spread(owners, -1),
        )
