import codecs
import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import support
from versehue.app.naming import MOST_NAMES, name_colors, named_palette
from versehue.color.basic_terms import term_shares
from versehue.color.spaces import parse_hex, srgb_to_lch
from versehue.errors import NotFoundError, VersehueError
from versehue.lexicon.table import Entry
from versehue.names.basic_colors import basic_colors
from versehue.names.decency import is_decent
from versehue.names.inventive import is_allowed
from versehue.names.lists import read_names
from versehue.names.model import shipped_model
from versehue.names.palette import name_shades
from versehue.names.phrase_colors import LONGEST_PHRASE, color_of
from versehue.names.text import words_of
from versehue.terms import BASIC_COLORS

# In ROT13, to spare the reader.
VULGAR = codecs.decode("fuvg cvff chxr shpxvat avttref tlcfl fdhnj juberf qnexvr", "rot13").split()
hexes = st.integers(0, 0xFFFFFF).map("#{:06x}".format)


def names(*arguments, **options):
    return [row["name"] for row in name_colors(*arguments, **options)]


def term(color):
    return list(BASIC_COLORS)[term_shares(parse_hex(color)).argmax()]


def test_plain_names_are_the_usual_ones_likeliest_first():
    assert names(["#f00", "rgb(0, 0, 0)", "teal", "#808080"]) == ["red", "black", "teal", "grey"]
    chances = [row["probability"] for row in name_colors(["#c8a2c8"], count=MOST_NAMES)]
    assert chances == sorted(chances, reverse=True) and 0.95 < sum(chances) < 1.005


@pytest.mark.parametrize("style", ["plain", "inventive"])
@settings(max_examples=4)
@given(st.lists(hexes, min_size=2, max_size=8), st.integers(0, 99))
def test_a_name_depends_on_its_color_and_seed_alone(style, colors, seed):
    together = names(colors, style, 2, 1, seed)
    assert together[-2:] == names(colors[-1:], style, 2, 1, seed)
    assert together[0] != together[1]


@pytest.mark.parametrize("style", ["plain", "inventive"])
def test_seeds_differ(style):
    assert names(["#c8a2c8"], style, 5, 1, seed=1) != names(["#c8a2c8"], style, 5, 1, seed=2)


@pytest.mark.parametrize("temperature", [0, 5])
def test_any_temperature_gives_new_names(temperature):
    assert len(set(names(["black", "white", "lime"], "inventive", 2, temperature))) == 6


@pytest.mark.parametrize(
    "options",
    [
        {"count": 0},
        {"count": MOST_NAMES + 1},
        {"temperature": -1},
        {"temperature": float("nan")},
        {"seed": -1},
        {"style": "odd"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(VersehueError, match=next(iter(options))):
        name_colors(["red"], **options)


def test_no_vulgar_name_comes_out():
    assert not any(is_decent(f"Pale {word.title()}") for word in VULGAR)
    assert not is_decent(codecs.decode("Lryybj Crevy", "rot13")) and is_decent("Titanium Grass Cocktail")
    plain = names(["#7f5f00", "#9aae07", "#ddd618"], "plain", MOST_NAMES)
    invented = names(["#7f5f00"], "inventive", 4, vocabulary=[*VULGAR, "mud", "amber", "bronze", "dawn"])
    assert set(words_of(" ".join(plain + invented))).isdisjoint(VULGAR)


def test_names_from_a_vocabulary():
    words = ["moss", "blood", "sky", "lonely", "song", "dream", "qqqq"]
    green, red = map(words_of, names(["#607c3c", "#8a0a10"], vocabulary=words))
    assert "moss" in green and "blood" in red and set(green + red) <= set(words[:-1])
    with pytest.raises(VersehueError, match="too few new names"):
        names(["red"], "inventive", 5, vocabulary=["blood", "song"])


def test_no_listed_name_counts_as_new():
    listed = read_names(support.shared("data/colors/meodai.csv")).names
    assert not any(is_allowed(shipped_model("inventive"), name.upper()) for name in listed[::5])


def test_invented_names_fit_where_people_put_their_words(cli, tmp_path):
    support.package("skimage")
    scorer = support.shared("tools/score_names.py")
    colors = np.random.default_rng(11).choice(1 << 24, 1000, replace=False)
    (tmp_path / "colors.txt").write_text("\n".join(f"#{color:06x}" for color in colors))
    done = cli("name", "--file", tmp_path / "colors.txt", "--style", "inventive", "--format", "csv")
    (tmp_path / "names.csv").write_text(done.stdout)
    score = json.loads(subprocess.check_output([sys.executable, scorer, tmp_path / "names.csv"]))
    assert score["novel"] == 1 and score["distinct"] >= 0.98 and score["dictionary"] >= 0.97
    assert score["basic"] <= 0.4 and score["judged"] >= 0.85 and score["fit"] <= 13


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("dusty rose", "pink"),
        ("Blood", "red"),
        ("new grass", "green"),
        ("deep ocean", "blue"),
        ("bee", "yellow"),
        ("dark grey qqqq", "grey"),
    ],
)
def test_phrases_have_colors(phrase, expected):
    assert term(color_of(phrase)) == expected


def test_modifiers_modify():
    pale, dark, dusty, bright = (
        srgb_to_lch(parse_hex(color_of(f"{word} green"))) for word in ("pale", "dark", "dusty", "bright")
    )
    assert pale[0] > dark[0] + 30 and bright[1] > dusty[1] + 20


def test_written_colors_are_exact():
    assert [color_of(text) for text in ("#C9C", "cc99cc", "rgb(204 153 204)", "fff", "Thistle")] == ["#cc99cc"] * 3 + [
        "#ffffff",
        "#d8bfd8",
    ]
    with pytest.raises(VersehueError, match="is not a color"):
        color_of("#bead5")


@pytest.mark.parametrize(
    ("text", "hint"),
    [("rde", "'red'"), ("purpel", "'purple'"), ("dark purpel", "'purple'"), ("qqqq", "English"), ("", "English")],
)
def test_a_typo_gets_no_color(text, hint):
    with pytest.raises(NotFoundError, match=hint):
        color_of(text)


def test_the_longest_phrase():
    assert term(color_of(("pale grass" + " grass" * LONGEST_PHRASE)[:LONGEST_PHRASE])) == "green"
    with pytest.raises(VersehueError, match="Shorten"):
        color_of("a" * (LONGEST_PHRASE + 1))


@given(st.text(max_size=30))
def test_any_text_gets_a_color_or_a_plain_error(text):
    try:
        assert len(parse_hex(color_of(text))) == 3
    except VersehueError as error:
        assert "\n" not in str(error)


COLORS = {"red": "#d62828", "green": "#3a9d46", "gold": "#d4af37"}
Z = {"blood": (3, 0, 0), "pine": (0, 2, 0), "lime": (0, 2, 1), "qqqq": (0, 0, 1.5)}
ENTRIES = {word: Entry(word, z, None, "observed") for word, z in Z.items()}


def test_a_palette_has_the_shades_and_weights_of_its_words():
    palette = named_palette({"blood": 3, "pine": 2, "lime": 1, "qqqq": 1, "idea": 9}, ENTRIES, COLORS, 1.282)
    assert [(row["color"], row["words"], row["share"] * 16.5) for row in palette] == [
        ("red", "blood", pytest.approx(9)),
        ("green", "pine", pytest.approx(4)),
        ("green", "lime", pytest.approx(2)),
        ("gold", "qqqq", pytest.approx(1.5)),
    ]
    assert [term(row["hex"]) for row in palette[:3]] == ["red", "green", "green"]
    pine, lime = (srgb_to_lch(parse_hex(row["hex"]))[0] for row in palette[1:3])
    assert lime > pine + 20 and len({row["name"] for row in palette}) == 4
    assert named_palette({"idea": 1, "pine": 1}, ENTRIES, COLORS, 2.5) == []


@pytest.mark.parametrize(("color", "word"), [("yellow", "wheat"), ("black", "night"), ("white", "diamond")])
def test_a_swatch_counts_as_the_color_that_it_is_a_shade_of(color, word):
    (swatch,) = name_shades({color: {word: 1}}, BASIC_COLORS)
    assert basic_colors(swatch["hex"]) == {color: 1} and swatch["hex"] != BASIC_COLORS[color]


def test_a_palette_in_the_poets_own_words(capsys):
    words = dict.fromkeys(["blood", "pine", "lonely", "song", "evening"], 1)
    palette = named_palette(words, ENTRIES, COLORS, vocabulary=words)
    assert len(palette) == 2 and all(set(words_of(row["name"])) <= set(words) for row in palette)
    assert named_palette({"blood": 1}, ENTRIES, COLORS, vocabulary=["blood"])[0]["name"]
    assert capsys.readouterr().err.count("too small") == 1


def test_the_commands(cli, tmp_path):
    assert [(row["hex"], row["name"]) for row in cli.json("name", "F00")] == [("#ff0000", "red")]
    assert cli.json("color", "dusty rose")[0]["hex"] == color_of("dusty rose")
    assert "in quotes" in cli.error("name")
    assert "is not a color" in cli.error("name", "#12345")


def test_naming_needs_no_torch():
    script = "import sys; from versehue.app.naming import *; name_colors(['red'], 'inventive'); "
    script += "print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
