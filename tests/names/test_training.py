from dataclasses import replace

import numpy as np
import pytest

from tests import support
from versehue.app.naming import name_colors
from versehue.errors import VersehueError
from versehue.names import model as model_files
from versehue.names.lists import NameList, read_names

# The reds and blues are made-up words, whose colors only this list can teach.
REDS, BLUES, OTHERS = ["vorsk", "brulm"], ["quenna", "ilith"], ["hush", "drift", "echo", "tale"]


@pytest.fixture(autouse=True)
def torch():
    support.package("torch")
    import torch

    torch.set_num_threads(1)


@pytest.fixture
def paints(tmp_path):
    anchors = [(word, "#d02020") for word in REDS] + [(word, "#2030d0") for word in BLUES]
    lines = [f"{word} {other},{color}" for word, color in anchors for other in OTHERS[: 3 + (word in REDS)]]
    (tmp_path / "paints.csv").write_text("\n".join(["name,hex", *lines]))
    return tmp_path / "paints.csv"


def small_plan(**changes):
    from versehue.names.descent import Plan

    return replace(Plan(closed=False, steps=30, batch=8, width=16, rate=0.02, dropout=0.1), **changes)


def test_a_stopped_run_ends_as_an_unbroken_one(paints, tmp_path, monkeypatch, capsys):
    from versehue.names import descent

    def stopping(steps, *_):
        yield from steps[:25]
        raise KeyboardInterrupt

    examples = read_names(paints)
    monkeypatch.setattr(descent, "_STEPS_A_CHECKPOINT", 10)
    whole = descent.train(examples, small_plan(), tmp_path / "whole")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(descent, "track", stopping)
        descent.train(examples, small_plan(), tmp_path / "broken")
    resumed = descent.train(examples, small_plan(), tmp_path / "broken")
    assert "step 20" in capsys.readouterr().err
    assert all(np.array_equal(whole.weights[name], resumed.weights[name]) for name in whole.weights)

    reseeded = descent.train(examples, small_plan(seed=1), tmp_path / "broken")
    assert "afresh" in capsys.readouterr().err
    assert not np.array_equal(whole.weights["output.weight"], reseeded.weights["output.weight"])


def test_own_names_make_an_inventive_model(cli, paints, tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")
    out = tmp_path / "paints.npz"
    cli("namer", "train", paints, "--out", out, "--steps", 20)
    assert [path.name for path in tmp_path.glob("paints.npz*")] == ["paints.npz"]
    red, blue = (row["name"].lower() for row in name_colors(["#d02020", "#2030d0"], model=out))
    assert {red, blue}.isdisjoint(read_names(paints).names)
    assert set(red.split()) & set(REDS) and set(blue.split()) & set(BLUES)
    assert "already there" in cli.error("namer", "train", paints, "--out", out)
    with pytest.raises(VersehueError, match="gives inventive names"):
        name_colors(["red"], "plain", model=out)


def test_own_names_make_a_plain_model(cli, paints, tmp_path):
    from versehue.names.training import train_namer

    train_namer([paints], tmp_path / "m.npz", "plain", 40, ["rgb"])
    red, blue = (row["name"].split()[0] for row in name_colors(["#d02020", "#2030d0"], model=tmp_path / "m.npz"))
    assert red in REDS and blue in BLUES
    # Eight names share the red and six the blue, so 7.07 is the best possible; ignoring color gives 14.
    assert 7.07 < cli.json("namer", "evaluate", paints, "--model", tmp_path / "m.npz")[0]["perplexity"] < 8


def test_words_learn_their_colors_and_embeddings_carry_them_on(monkeypatch):
    from versehue.names import phrase_training
    from versehue.names.phrases import CENTER

    monkeypatch.setattr(phrase_training, "_STEPS", 150)
    monkeypatch.setattr(phrase_training, "_BATCH", 16)
    words = ["whisper", "table", "tar", "snow", "sleet"]
    embeddings = np.eye(4, dtype=np.float32)[[0, 1, 2, 3, 3]].repeat(8, axis=1)
    examples = NameList.of(["tar", "snow"], np.array([[20.0] * 3, [245.0] * 3]), np.ones(2))
    rows = phrase_training.fit_words(examples, words, embeddings).lookup(words)
    assert rows["tar"][CENTER][0] < 25 and rows["snow"][CENTER][0] > 80 and rows["sleet"][CENTER][0] > 80


def test_a_newer_or_damaged_model_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        model = model_files.shipped_model("plain")
        patch.setattr(model_files, "FORMAT_VERSION", model_files.FORMAT_VERSION + 1)
        model_files.write_model(model, tmp_path / "m.npz")
    with pytest.raises(VersehueError, match="newer versehue"):
        model_files.read_model(tmp_path / "m.npz")
    for damaged in (b"", b"name,hex", (tmp_path / "m.npz").read_bytes()[:5000]):
        (tmp_path / "m.npz").write_bytes(damaged)
        with pytest.raises(VersehueError, match="not a whole name model"):
            model_files.read_model(tmp_path / "m.npz")
