"""Text to counts of content lemmas: drop stopwords, digits and signs; lower case; lemmatize."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping

from versehue.ingest.lemmas.dictionary import STOPWORDS, look_up
from versehue.ingest.lemmas.homographs import other_readings
from versehue.ingest.lemmas.respelling import respell
from versehue.terms import BASIC_COLORS

# Changes whenever the same text could give other counts.
CLEANING_VERSION = "1"

_CACHED_CHUNKS = 200_000
_LONGEST_CACHED = 80

# A chunk runs between ASCII spaces and signs. Each distinct one is taken apart once, which is the speed.
_CHUNK = re.compile(r"[A-Za-z'\-\x80-\U0010ffff]+")
_KEEP_CHUNKS = bytes(byte if _CHUNK.match(chr(byte)) else 32 for byte in range(256)).lower()

# Accents may be separate characters, and soft hyphens and joiners hide inside words.
_LETTERS = r"[^\W\d_](?:[^\W\d_]++|[\u0300-\u036f\xad\u200c\u200d\u2060])*+"
_WORD = re.compile(rf"'?{_LETTERS}(?:'{_LETTERS})*'?")
_COMPOUND = re.compile(rf"{_WORD.pattern}(?:-{_WORD.pattern})*")
_PLAIN_COMPOUND = re.compile("[a-z]+(-[a-z]+)+")
_RUN = re.compile(_LETTERS)
_NUMERAL = re.compile("c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_MARKS = list(zip("’‘ʼ´\ufffd\u2010\u2011\xa0“”—–…", "'''''-- ;;;;;", strict=True))
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "þ": "th", "ð": "th", "ø": "o"})

Span = tuple[int, int, str]


class Lemmatizer:
    """Cleans text. `spellings` maps forms to the words they stand for; `stopwords` adds to versehue's own."""

    def __init__(self, spellings: Mapping[str, str] = {}, stopwords: Collection[str] = ()) -> None:
        self._spellings = _resolved({fold(form): fold(word) for form, word in spellings.items()})
        self._decided = frozenset(map(fold, spellings))
        self._stopwords = STOPWORDS | {self.lemma(word) for word in stopwords}
        self._lemmas = _Cache(self._chunk_lemmas)

    def count(self, text: str) -> dict[str, int]:
        """How often each content lemma occurs."""
        text = _plain_marks(text)
        counts = Counter(filter(None, map(self._lemmas.__getitem__, _chunks(text))))
        for several in [lemmas for lemmas in counts if " " in lemmas]:
            times = counts.pop(several)
            for lemma in several.split():
                counts[lemma] = counts.get(lemma, 0) + times
        for _, form, meaning in self._other_readings(text):
            if lemma := self._lemmas[meaning.encode()]:
                counts[lemma] += 1
            if lemma := self._lemmas[form.encode()]:
                counts[lemma] -= 1
                if not counts[lemma]:
                    del counts[lemma]
        return dict(counts)

    def spans(self, text: str) -> Iterator[Span]:
        """Start, end and lemma of each word of `text` that `count` counts."""
        text = _plain_marks(text)
        meanings = {start: meaning for start, _, meaning in self._other_readings(text)}
        seen: dict[str, list[Span]] = {}
        for match in _CHUNK.finditer(text):
            if match.start() in meanings:
                yield from ((*match.span(), lemma) for lemma in self._lemmas_in(meanings[match.start()]))
                continue
            if match[0] not in seen:
                seen[match[0]] = list(self._content(match[0]))
            for start, end, lemma in seen[match[0]]:
                yield match.start() + start, match.start() + end, lemma

    def recount(self, counts: Mapping[str, int]) -> dict[str, int]:
        """Counts of word forms as counts of content lemmas. What `count` gave comes back unchanged."""
        total: Counter[str] = Counter()
        for word, times in counts.items():
            for lemma in self._lemmas_in(_plain_marks(word)):
                total[lemma] += times
        return dict(+total)

    def lemma(self, word: str) -> str:
        """The lemma of a word out of context, stopword or not. "blood-reds" gives "blood red"."""
        return " ".join(lemma for _, _, lemma in self._words(_plain_marks(word)))

    def is_stopword(self, word: str) -> bool:
        """Whether nothing of `word` is counted."""
        return not self.recount({word: 1})

    def _lemmas_in(self, text: str) -> list[str]:
        return " ".join(map(self._lemmas.__getitem__, _chunks(text))).split()

    def _chunk_lemmas(self, chunk: bytes) -> str:
        """The lemmas of `_content` between spaces, with shortcuts for plain words, possessives and compounds."""
        form = chunk.decode()
        if chunk.isalpha():
            lemma = self._known(form) or form
        elif chunk.endswith(b"'s") and chunk[:-2].isalpha() and form not in self._spellings:
            return self._lemmas[chunk[:-2]]
        elif not _PLAIN_COMPOUND.fullmatch(form):
            return sys.intern(" ".join([lemma for _, _, lemma in self._content(form)]))
        elif not (lemma := self._one_word(form) or ""):
            return " ".join(self._lemmas_in(form.replace("-", " ")))
        return sys.intern(lemma) if self._is_content(lemma) else ""

    def _is_content(self, lemma: str) -> bool:
        return len(lemma) > 1 and lemma not in self._stopwords and not _NUMERAL.fullmatch(lemma)

    def _other_readings(self, text: str) -> Iterator[tuple[int, str, str]]:
        return (reading for reading in other_readings(text) if reading[1] not in self._decided)

    def _content(self, chunk: str) -> Iterator[Span]:
        for start, end, lemma in self._words(chunk):
            if self._is_content(lemma):
                yield start + (chunk[start] == "'"), end - (chunk[end - 1] == "'"), lemma

    def _words(self, text: str) -> Iterator[Span]:
        for compound in _COMPOUND.finditer(text):
            if "-" in compound[0] and (lemma := self._one_word(fold(compound[0]))):
                yield *compound.span(), lemma
                continue
            for word in _WORD.finditer(text, *compound.span()):
                if lemma := self._known(fold(word[0])):
                    yield *word.span(), lemma
                else:
                    yield from self._unknown(word)

    def _one_word(self, compound: str) -> str | None:
        """The lemma of a compound that is listed whole ("forget-me-not") or written solid ("dragon-fly")."""
        form = compound.removesuffix("'s").strip("'")
        parts = form.split("-")
        # "a-singing" and "blood-red" are not "asinging" and "bloodred", whatever a dictionary lists.
        joins = len(parts) == 2 and len(parts[0]) > 1 and look_up(parts[1]) not in BASIC_COLORS
        return self._listed(form) or (self._listed("".join(parts)) if joins else None)

    def _unknown(self, word: re.Match[str]) -> Iterator[Span]:
        runs = list(_RUN.finditer(word.string, *word.span()))
        # "th'eternal" is two words, and so are two with a damaged dash between them.
        if len(runs) > 1 and len(runs[-1][0]) > 2 and all(look_up(fold(run[0])) for run in runs):
            forms = [(run.span(), fold(run[0])) for run in runs]
        else:
            form = fold(word[0]).removesuffix("'s").replace("e'er", "ever").replace("o'er", "over")
            forms = [(word.span(), re.sub("'d$", "ed", form).replace("'", ""))]
        for span, form in forms:
            yield *span, self._known(form) or form

    def _listed(self, form: str) -> str | None:
        lemma = self._spellings.get(form) or look_up(form)
        return lemma and self._spellings.get(lemma, lemma)

    def _known(self, form: str) -> str | None:
        if not self._spellings:
            return look_up(form) or respell(form)
        lemma = self._spellings.get(form.removesuffix("'s").strip("'")) or self._listed(form) or respell(form)
        return lemma and self._spellings.get(lemma, lemma)


def fold(word: str) -> str:
    """`word` in lower case, with plain apostrophes and without accents, ligatures or a long s."""
    if word.isascii():
        return word.lower()
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", word).casefold())
    return "".join(c for c in _plain_marks(decomposed).translate(_LIGATURES) if c.isalpha() or c in "'-")


def _chunks(text: str) -> list[bytes]:
    return text.encode(errors="replace").translate(_KEEP_CHUNKS).split()


def _plain_marks(text: str) -> str:
    """`text` at the same length. A damaged character is most often an apostrophe, and else a lost letter."""
    if not text.isascii():
        for mark, plain in _MARKS:
            text = text.replace(mark, plain)
    return text.replace("--", ";;")


def _resolved(spellings: dict[str, str]) -> dict[str, str]:
    """Each form with its final lemma, and each such lemma with itself."""
    resolved = {}
    for form in spellings:
        path = [form]
        while (word := spellings.get(path[-1]) or look_up(path[-1]) or path[-1]) not in path:
            path.append(word)
        resolved[form] = min(path[path.index(word) :])
    return {lemma: lemma for lemma in resolved.values()} | resolved


class _Cache(dict[bytes, str]):
    """A bounded cache whose hits cost one dict lookup, which is half the time of `functools.lru_cache`."""

    def __init__(self, compute: Callable[[bytes], str]) -> None:
        self._compute = compute

    def __missing__(self, chunk: bytes) -> str:
        if len(self) >= _CACHED_CHUNKS:
            self.clear()
        lemmas = self._compute(chunk)
        if len(chunk) <= _LONGEST_CACHED:
            self[chunk] = lemmas
        return lemmas
