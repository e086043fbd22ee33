"""How the shipped models are made from the open color data that docs/names.md lists."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from versehue.files import read_text
from versehue.names.features import Singles
from versehue.names.lists import NameList, joined, read_names
from versehue.names.phrase_training import fit_words
from versehue.names.phrases import APPEAL, shipped_words, write_words
from versehue.names.text import words_of
from versehue.names.training import learn, plan_for
from versehue.names.vocabulary import SMALL_WORDS
from versehue.threads import heed_thread_limit

# A row of the xkcd list is the mean of many people's answers; a row of the others is one person's choice.
_LIST_WEIGHTS = {"meodai.csv": 1, "xkcd.csv": 6, "iscc_nbs.csv": 1, "ridgway.csv": 1, "werner.csv": 1}
# The survey's training part is 14 times its development part.
_TRAIN_TO_DEV = 14
_LEAST_USES, _LEAST_APPEAL = 3, 0.3
# Words that read badly beside a new one: halves of proper names, grammar, and mere forms of color terms.
_LEFT_OUT = read_text(Path(__file__).parent / "data" / "left_out.txt").split()


def survey_answers(data: Path) -> NameList:
    """The survey's training part lacks five basic terms, whose development rows stand in."""
    train, dev = read_names(data / "munroe/train.csv.gz"), read_names(data / "munroe/dev.csv.gz")
    return joined([train, dev.only([name not in train.names for name in dev.names])], [1, _TRAIN_TO_DEV])


def curated_names(data: Path) -> NameList:
    """The names that are spelled in plain letters, from dictionary words."""
    names, dictionary = joined(_lists(data)), _dictionary(data)
    return names.only([bool(re.fullmatch(r"[a-z' -]+", n)) and dictionary.issuperset(words_of(n)) for n in names.names])


def build_model(style: str, data: Path, out: Path, spaces: Sequence[str], seed: int) -> None:
    plan = plan_for(style, spaces, seed)
    if plan.closed:
        learn(survey_answers(data), plan, out)
    else:
        taken = joined([*_lists(data), read_names(data / "munroe/dev.csv.gz")]).names
        learn(curated_names(data), plan, out, _may_say, taken)


def build_words(data: Path, out: Path, embed: Callable[[Sequence[str]], Singles], seed: int) -> None:
    heed_thread_limit()
    examples = joined(_lists(data), list(_LIST_WEIGHTS.values()))
    words = sorted(_dictionary(data).union(*map(words_of, examples.names)))
    write_words(fit_words(examples, words, embed(words), seed), out)


def _may_say(word: str, uses: int) -> bool:
    """A rare word is let in only if it is evocative."""
    row = shipped_words().lookup([word]).get(word)
    welcome = uses >= _LEAST_USES or (row is not None and row[APPEAL] >= _LEAST_APPEAL)
    return bool(welcome) and word not in _LEFT_OUT and (len(word) > 2 or word in SMALL_WORDS)


def _lists(data: Path) -> list[NameList]:
    return [read_names(data / name) for name in _LIST_WEIGHTS]


def _dictionary(data: Path) -> set[str]:
    return set(read_text(data / "dictionary.txt").split())
