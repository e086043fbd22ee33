"""How the shipped models are made from the open color data that docs/names.md lists."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from versehue.files import read_text, replacing
from versehue.names.learning import PLANS, learn
from versehue.names.lists import NameList, joined, read_names
from versehue.names.model import Model
from versehue.names.phrase_training import embed, fit_words
from versehue.names.phrases import WordTable
from versehue.names.text import words_of

# A row of the xkcd list is the mean of many people's answers; a row of the others is one person's choice.
_LIST_WEIGHTS = {"meodai.csv": 1, "xkcd.csv": 6, "iscc_nbs.csv": 1, "ridgway.csv": 1, "werner.csv": 1}
# The survey's training part is 14 times its development part.
_TRAIN_TO_DEV = 14
_LEAST_USES = 3
# Halves of proper names, and foreign or grammatical words, that make no sense beside a new word.
_FRAGMENTS = set(
    """amparo are as au be chi clair color colour de del di do downing fe francisco gris hong ii is it kong la
    le let mai mr mt non not or re ruskin san santa semi st than that there va vera vic we when york""".split()
)


def survey_answers(data: Path) -> NameList:
    """The survey's training part lacks five basic terms, whose development rows stand in."""
    train, dev = read_names(data / "munroe/train.csv.gz"), read_names(data / "munroe/dev.csv.gz")
    return joined([train, dev.only([name not in train.names for name in dev.names])], [1, _TRAIN_TO_DEV])


def curated_names(data: Path) -> NameList:
    """The names that are spelled in plain letters, from dictionary words."""
    names, dictionary = joined(_lists(data)), _dictionary(data)
    return names.only([bool(re.fullmatch(r"[a-z' -]+", n)) and dictionary.issuperset(words_of(n)) for n in names.names])


def build_model(style: str, data: Path, checkpoint: Path, spaces: Sequence[str], seed: int) -> Model:
    plan = replace(PLANS[style], spaces=tuple(spaces), seed=seed)
    if plan.closed:
        return learn(survey_answers(data), plan, checkpoint)
    taken = joined([*_lists(data), read_names(data / "munroe/dev.csv.gz")]).names
    return learn(curated_names(data), plan, checkpoint, _may_say, taken)


def build_words(data: Path, embeddings: Path, seed: int) -> WordTable:
    """`embeddings` is where the slow half of the work is kept."""
    examples, dictionary = joined(_lists(data), list(_LIST_WEIGHTS.values())), _dictionary(data)
    uses = Counter(word for name in examples.row_names() for word in words_of(name))
    words = sorted(dictionary | uses.keys())
    if not embeddings.exists():
        with replacing(embeddings) as scratch, scratch.open("wb") as file:
            np.save(file, embed(words).astype(np.float16))
    return fit_words(examples, words, np.load(embeddings).astype(np.float32), seed)


def _may_say(word: str, uses: int) -> bool:
    return uses >= _LEAST_USES and word not in _FRAGMENTS and (len(word) > 1 or word == "a")


def _lists(data: Path) -> list[NameList]:
    return [read_names(data / name) for name in _LIST_WEIGHTS]


def _dictionary(data: Path) -> set[str]:
    return set(read_text(data / "dictionary.txt").split())
