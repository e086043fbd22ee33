"""WordNet's content words and their senses."""

import io
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from versehue.errors import VersehueError

DEBIAN_FOLDER = Path("/usr/share/wordnet")
_PARTS = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_LEXICOGRAPHER_FILES = 45


@dataclass(frozen=True, slots=True)
class Sense:
    """`uses` is how often the word had this sense in WordNet's tagged texts; `words` keep their capitals."""

    part: str
    words: tuple[str, ...]
    gloss: str
    uses: int
    examples: tuple[str, ...]


def content_lemmas(known: Mapping[str, Sequence[Sense]] | None = None) -> list[str]:
    """One-word nouns, verbs, adjectives and adverbs of three letters or more, without proper names."""
    return sorted(
        lemma
        for lemma, found in (known or senses()).items()
        if len(lemma) > 2 and any(lemma in sense.words for sense in found)
    )


@cache
def senses(folder: Path = DEBIAN_FOLDER, words: tuple[str, ...] = ()) -> dict[str, list[Sense]]:
    """The senses of these words, or of each one-word lemma, in lower case, commonest first."""
    reader = _reader(folder)
    return {
        word: sorted(map(_sense, reader.lemmas(word)), key=lambda sense: -sense.uses)
        for word in words or filter(str.isalpha, reader.all_lemma_names())
    }


def _sense(lemma: Any) -> Sense:
    synset = lemma.synset()
    words, examples = tuple(synset.lemma_names()), tuple(synset.examples())
    return Sense(_PARTS[synset.pos()], words, synset.definition(), lemma.count(), examples)


def _reader(folder: Path) -> Any:
    if not (folder / "data.noun").is_file():
        raise VersehueError(f"WordNet's data.noun is not in {folder}. Install wordnet-base, or name its folder.")
    try:
        import nltk  # type: ignore[import-untyped, unused-ignore]
    except ImportError as error:
        raise VersehueError('This needs NLTK. In versehue\'s folder, run: pip install ".[models]"') from error

    class Reader(nltk.corpus.reader.WordNetCorpusReader):  # type: ignore[misc]
        def open(self, file: str) -> Any:
            # Debian leaves out the names of the lexicographer files, which we do not use.
            if file == "lexnames":
                return io.StringIO("".join(f"{number} file{number} 0\n" for number in range(_LEXICOGRAPHER_FILES)))
            return super().open(file)

        def map_wn(self) -> None:
            """Other languages would need NLTK's own download of WordNet."""

    nltk.data.path.append(str(folder))
    with warnings.catch_warnings(action="ignore"):
        return Reader(str(folder), None)
