"""The text that the reader learns from, as arrays."""

import gzip
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from versehue.ingest.lemmas.cleaning import Cleaner
from versehue.ingest.reader.context import Network
from versehue.ingest.reader.tokens import Ints, Tokenizer
from versehue.lexicon.wordnet import Sense

_WORDS_IN_A_REFERENCE = 3


class Corpus:
    """`forms` and `lemmas` are by the numbers in `tokens.forms`."""

    def __init__(self, texts: Sequence[str]) -> None:
        numbers = {("", ""): 0}
        self.texts = texts
        self.tokens = Tokenizer(Cleaner(), lambda *pair: numbers.setdefault(pair, len(numbers))).tokenize(texts)
        self.forms, self.lemmas = map(list, zip(*numbers, strict=True))
        self.uses = np.bincount(self.tokens.forms, minlength=len(numbers))
        self._places = np.split(np.argsort(self.tokens.forms, kind="stable"), np.cumsum(self.uses)[:-1])

    def rows(self, network: Network) -> Ints:
        return np.array([0, *map(network.row, self.forms[1:], self.lemmas[1:])])[self.tokens.forms]

    def places(self, numbers: Sequence[int]) -> Ints:
        """Where these forms stand."""
        return np.concatenate([np.zeros(0, np.intp), *(self._places[number] for number in numbers)])

    def reference(self, at: int) -> str:
        """A digest of the words around a place, by which a label finds its line without quoting it."""
        around = self.tokens.forms[at - _WORDS_IN_A_REFERENCE : at + _WORDS_IN_A_REFERENCE + 1]
        return f"{zlib.crc32(' '.join(self.forms[number] for number in around).encode()):08x}"


def prose(semcor: Path, senses: Mapping[str, Sequence[Sense]]) -> list[str]:
    """SemCor's sentences and WordNet's examples, for the English of our own day."""
    with gzip.open(semcor, "rt", encoding="utf-8") as lines:
        sentences = [" ".join(json.loads(line)["tokens"]).replace("_", " ") for line in lines]
    plain = [re.sub(r" (?='[a-z]|n't)", "", re.sub("``|''", '"', sentence)) for sentence in sentences]
    examples = {example for some in senses.values() for sense in some for example in sense.examples}
    return [*plain, *sorted(examples)]
