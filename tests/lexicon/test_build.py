"""The builder, on a small made-up world whose right answers are known."""

from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from versehue.color.basic_terms import term_shares
from versehue.color.spaces import parse_hex
from versehue.errors import VersehueError
from versehue.ingest.lexicons.default import build_default_lexicon
from versehue.lexicon import embeddings, wordnet
from versehue.lexicon.build import library, sources
from versehue.terms import BASIC_COLORS

COLORS = list(BASIC_COLORS)
NAMED = {"cherry": "red", "moss": "green", "lagoon": "blue", "soot": "black", "lemon": "yellow"}
UNNAMED = {"garnet": "red", "fernery": "green", "lochan": "blue"}
LABELS = sources.read_labels()
PLANTED = {word: COLORS[np.argmax(shares)] for word, shares in zip(LABELS.texts, LABELS.shares, strict=True)}
PLANTED |= NAMED | UNNAMED | {color: color for color in COLORS}
AXES = np.random.default_rng(0).normal(size=(len(COLORS), 768))


def fake_texts(_, texts):
    """Stands in for the models: a colored word lies along its color's axis."""
    noise = np.array([np.random.default_rng(list(text.encode())).normal(size=768) for text in texts])
    return noise + [AXES[COLORS.index(PLANTED[text])] if text in PLANTED else 0 * AXES[0] for text in texts]


def fake_images(_, pictures):
    return term_shares(np.array([picture.convert("RGB").getpixel((0, 0)) for picture in pictures])) @ AXES


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setenv("VERSEHUE_CACHE", str(tmp_path / "cache"))
    models = SimpleNamespace(siglip_texts=fake_texts, sentences=fake_texts, siglip_images=fake_images)
    monkeypatch.setattr(embeddings, "_encoders", lambda: models)
    shades = {word: BASIC_COLORS[color] for word, color in (NAMED | {color: color for color in COLORS}).items()}
    for file in sources.NAME_FILES:
        rows = (f"{kind} {word},{shade}\n" for word, shade in shades.items() for kind in ("old", "wild"))
        (tmp_path / file).write_text("name,hex\n" + "".join(rows))
    pictures = (
        (word, Image.new("RGBA", (40, 40), parse_hex(shade))) for word, shade in shades.items() if word in COLORS
    )
    cherry = ("two cherries", Image.new("RGBA", (40, 40), "#c01020"))
    library._save(tmp_path / "cache/library", {"things": iter([*pictures, cherry])})
    nouns = [*NAMED, "garnet", "fernery", "whatnot", "colour", *LABELS.texts[::20]]
    glosses = {noun: "a red stone" if noun == "garnet" else "a kind of moss" for noun in nouns}
    senses = {noun: [wordnet.Sense("noun", (noun,), gloss, 0, ())] for noun, gloss in glosses.items()}
    monkeypatch.setattr(wordnet, "senses", lambda _: senses)
    (tmp_path / sources.WORD_LIST).write_text("amid\nmosses\n")
    (tmp_path / "poem.txt").write_text(
        "The Lochan\n\nThe lochan lay still beneath the fell,\nand the lochan kept zorblat.\n"
    )

    def run(name="made", **options):
        return build_default_lexicon(
            tmp_path / f"{name}.lexicon", [tmp_path / "poem.txt"], tmp_path, tmp_path, tmp_path, **options
        )

    return run


@pytest.mark.parametrize("model_labels", [True, False])
def test_a_build_finds_the_planted_colors_and_says_how(build, model_labels):
    lexicon = build(model_labels=model_labels)
    entries = {entry.lemma: entry for entry in lexicon}
    for word, color in (NAMED | UNNAMED).items():
        assert COLORS[np.argmax(entries[word].z)] == color, word
        assert max(entries[word].z) > 1.282
        assert sum(entries[word].ratio) == pytest.approx(1, abs=0.01)
    assert (entries["cherry"].evidence, entries["cherry"].pictures, entries["cherry"].names) == ("observed", 1, 2)
    assert (entries["lochan"].evidence, entries["lochan"].pictures, entries["lochan"].names) == ("inferred", 0, 0)
    assert entries["cherry"].confidence > entries["whatnot"].confidence
    assert entries["red"].explicit and not entries["moss"].explicit
    assert not {"colour", "mosses", "zorblat"} & entries.keys()
    assert "amid" in entries
    assert lexicon.has_senses == ("reading" in lexicon.manifest) == model_labels
    assert ("model-labelled" in lexicon.manifest["description"]) == model_labels
    assert all(source["license"] for source in lexicon.manifest["sources"])


def test_a_second_build_needs_no_model_and_gives_the_same_lexicon(build, monkeypatch):
    first = build(model_labels=False)
    monkeypatch.setattr(embeddings, "_encoders", None)
    assert build("again", model_labels=False).version == first.version


def test_a_missing_source_is_named_and_nothing_is_written(build, tmp_path):
    (tmp_path / "xkcd.csv").unlink()
    with pytest.raises(VersehueError, match=r"no xkcd\.csv"):
        build()
    assert not (tmp_path / "made.lexicon").exists()


def test_a_missing_picture_package_is_named(tmp_path):
    with pytest.raises(VersehueError, match="Install openclipart-png"):
        library.gather_library(tmp_path / "library", tmp_path, system=tmp_path)


def test_the_command_refuses_to_overwrite_another_kind_of_file(cli, tmp_path):
    folders = ["--names", tmp_path, "--photographs", tmp_path]
    assert ".lexicon" in cli.error("lexicon", "build", tmp_path, *folders, "--out", tmp_path / "notes.txt")
