"""Training and evaluating the color namer."""

import importlib.util
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from versehue.errors import VersehueError, unknown
from versehue.names.features import SPACES
from versehue.names.lists import joined, read_names
from versehue.names.model import read_model, shipped_model, write_model
from versehue.names.plain import evaluate
from versehue.threads import heed_thread_limit


def train_namer(
    lists: Sequence[Path],
    out: Path,
    style: str = "inventive",
    steps: int | None = None,
    spaces: Sequence[str] = tuple(SPACES),
    seed: int = 0,
) -> None:
    """Train on tables of named colors, and write a model for `name_colors`."""
    examples = joined([read_names(path) for path in lists])
    with _training(out) as checkpoint:
        from versehue.names.learning import learn, plan_for

        plan = plan_for(style, examples)
        plan = replace(plan, steps=steps or plan.steps, spaces=_known(spaces), seed=seed)
        write_model(learn(examples, plan, checkpoint), out)


def rebuild_part(part: str, data: Path, out: Path, spaces: Sequence[str] = tuple(SPACES), seed: int = 0) -> None:
    """Make one of the shipped files: "words", "plain" or "inventive"."""
    with _training(out) as checkpoint:
        from versehue.lexicon.embeddings import embed_sentences
        from versehue.names.phrases import write_words
        from versehue.names.recipe import build_model, build_words

        if part == "words":
            write_words(build_words(data, embed_sentences, seed), out)
        else:
            write_model(build_model(part, data, checkpoint, _known(spaces), seed), out)


def evaluate_namer(answers: Path, model: Path | None = None) -> dict[str, float]:
    namer = read_model(model) if model else shipped_model("plain")
    if namer.style != "plain":
        raise VersehueError(f"{model} invents names, so it has no answers to compare. Give a plain model.")
    given = read_names(answers)
    return {"answers": len(given.answers), "names": len(given.names), **evaluate(namer.network, given)}


@contextmanager
def _training(out: Path) -> Iterator[Path]:
    """The checkpoint of the run that writes `out`, which is removed once that has ended well."""
    if importlib.util.find_spec("torch") is None:
        raise VersehueError('Training needs torch. In versehue\'s folder, run: pip install ".[train]"')
    heed_thread_limit()
    checkpoint = out.with_name(f"{out.name}.unfinished")
    yield checkpoint
    checkpoint.unlink(missing_ok=True)


def _known(spaces: Sequence[str]) -> tuple[str, ...]:
    names = tuple(space.strip().lower() for space in spaces)
    for name in names:
        if name not in SPACES:
            raise unknown("color space", name, SPACES)
    return names
