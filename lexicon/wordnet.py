"""WordNet's content words and their senses, read from its database files."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from versehue.errors import VersehueError

DEBIAN_FOLDER = Path("/usr/share/wordnet")
_PARTS = ("noun", "verb", "adj", "adv")
# WordNet 3.0's chromatic and achromatic colors; as adjectives also black and white.
_COLOR_HEADS = {"noun": {"04959672", "04960079"}, "adj": {"00366691", "00386392", "00392812", "00393105"}}


@dataclass(frozen=True, slots=True)
class Sense:
    """`uses` is how often the word had this sense in WordNet's tagged texts; `words` keep their capitals."""

    part: str
    words: tuple[str, ...]
    gloss: str
    is_color: bool
    uses: int


def content_lemmas(known: Mapping[str, Sequence[Sense]] | None = None) -> list[str]:
    """One-word nouns, verbs, adjectives and adverbs of three letters or more, without proper names."""
    return sorted(
        lemma
        for lemma, found in (known or senses()).items()
        if len(lemma) > 2 and any(lemma in sense.words for sense in found)
    )


def senses(folder: Path = DEBIAN_FOLDER) -> dict[str, list[Sense]]:
    """The senses of each one-word lemma, in lower case, commonest first. Glosses lack their examples."""
    uses = _uses(folder)
    found: dict[str, list[Sense]] = {}
    for part in _PARTS:
        lines = _lines(folder / f"data.{part}")
        synsets, colors = dict(map(_synset, lines)), _beneath(_COLOR_HEADS.get(part, set()), lines)
        for line in _lines(folder / f"index.{part}"):
            lemma, _, count, *rest = line.split()
            if lemma.isalpha():
                for number, offset in enumerate(rest[-int(count) :], 1):
                    sense = Sense(part, *synsets[offset], offset in colors, uses.get((lemma, part, number), 0))
                    found.setdefault(lemma, []).append(sense)
    return {lemma: sorted(some, key=lambda sense: -sense.uses) for lemma, some in found.items()}


def _synset(line: str) -> tuple[str, tuple[tuple[str, ...], str]]:
    head, _, gloss = line.partition(" | ")
    offset, _, _, count, *rest = head.split()
    words = tuple(word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2])
    return offset, (words, re.split(r'[;:] *"', gloss)[0].strip())


def _beneath(heads: set[str], lines: list[str]) -> set[str]:
    """The synsets that are kinds of `heads`, at any depth, or like them."""
    by_offset = {line[:8]: line for line in lines}
    found, waiting = set(), heads & by_offset.keys()
    while waiting:
        found.add(offset := waiting.pop())
        waiting |= set(re.findall(r"[~&] (\d{8})", by_offset[offset])) - found
    return found


def _uses(folder: Path) -> dict[tuple[str, str, int], int]:
    parts = dict(zip("12345", (*_PARTS, "adj"), strict=True))
    rows = (line.replace("%", " ").split() for line in _lines(folder / "cntlist.rev"))
    return {(lemma, parts[key[0]], int(number)): int(count) for lemma, key, number, count in rows}


def _lines(path: Path) -> list[str]:
    if not path.is_file():
        raise VersehueError(f"WordNet's {path.name} is not in {path.parent}. Install wordnet-base, or name its folder.")
    # The license at the top of each file is indented.
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith(" ")]
