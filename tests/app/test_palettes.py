import json

import numpy as np
import pytest
from PIL import Image

from tests.pictures import encoded, mottled, word_folders
from tests.support import program
from versehue.app.harvest import harvest
from versehue.color.catalog import MAX_COLORS, open_palette, own_palette_path
from versehue.color.paper import PAPER
from versehue.color.spaces import lab_to_srgb, parse_hex
from versehue.errors import VersehueError
from versehue.ingest.images.derivations import add_color, derive_intervals
from versehue.ingest.images.sources import SourceChoice

HUES = {"red": 30, "orange": 60, "yellow": 100, "green": 150, "blue": 270, "purple": 315, "pink": 355, "teal": 195}
LIGHTNESS = {"black": 15, "grey": 55, "white": 90}


def names(palette, *shades):
    places = palette.classify(np.array([parse_hex(shade) for shade in shades], np.uint8))
    return [list(palette.colors)[place] for place in places]


@pytest.fixture
def screenshots(tmp_path):
    """A screenshot for each color word, its pixels spread around one hue or lightness; a tenth is grid."""
    folder = tmp_path / "screenshots"
    folder.mkdir()
    spread = np.random.default_rng(0).normal(0, 1, (100, 100))
    for word in HUES | LIGHTNESS:
        angle, chroma = np.radians(HUES.get(word, 0) + 20 * spread), 30 * (word in HUES)
        lightness = LIGHTNESS[word] + 8 * spread.clip(max=1) if word in LIGHTNESS else np.full((100, 100), 60)
        pixels = lab_to_srgb(np.dstack([lightness, chroma * np.cos(angle), chroma * np.sin(angle)]))
        pixels[:10] = 255
        (folder / f"{word}.png").write_bytes(encoded(Image.fromarray(pixels.round().astype(np.uint8))))
    return folder


def test_added_colors_take_their_own_shades_and_leave_the_rest():
    add_color("mine", "Gold", ["golden", "gilt"])
    add_color("mine", "silver")
    add_color("mine", "teal")
    add_color("mine", "madder", ["#A50021"])
    palette = open_palette("Mine")
    assert names(palette, "ffd700", "d4af37", "c0c0c0", "008080", "a50021") == [
        *("gold", "gold", "silver", "teal", "madder")
    ]
    assert names(palette, "ff0", "f80", "666", "fff", "080", "00f", "f00") == [
        *("yellow", "orange", "grey", "white", "green", "blue", "red")
    ]


@pytest.mark.parametrize(
    ("palette", "color", "cause"),
    [
        ("paper", "gold", "ships with versehue"),
        ("../mine", "gold", "cannot name a palette"),
        ("mine", "Gray", "basic color"),
        ("mine", "x`) DELETE", "cannot name a color"),
        ("mine", "glaucous", "hex value"),
    ],
)
def test_a_mistaken_color_is_refused(palette, color, cause):
    with pytest.raises(VersehueError, match=cause):
        add_color(palette, color)


@pytest.mark.usefixtures("capped")
def test_the_limit_on_colors():
    for number in range(MAX_COLORS - 11):
        add_color("mine", "o" * (number + 1), [f"#0000{number:02}"])
    with pytest.raises(VersehueError, match="at most 30 colors"):
        add_color("mine", "gold")
    assert len(open_palette("mine").colors) == MAX_COLORS


@pytest.mark.parametrize(("text", "cause"), [(json.dumps({"format": 2}), "newer"), ("{", "not a whole")])
def test_a_newer_or_damaged_palette_is_refused(text, cause):
    add_color("mine", "gold")
    own_palette_path("mine").write_text(text)
    with pytest.raises(VersehueError, match=cause):
        open_palette("mine")


def test_derived_boundaries_lie_between_the_color_words(screenshots):
    derived = derive_intervals(SourceChoice(folder=screenshots))
    midpoints = {"red": 12.5, "orange": 45, "yellow": 80, "green": 125, "blue": 210, "purple": 292.5, "pink": 335}
    assert derived.hues == pytest.approx(midpoints, abs=4)
    assert derived.lightness["black"] == 0 < derived.lightness["grey"] < 55 < derived.lightness["white"] < 90
    assert derived.derivation["grid_share"] == pytest.approx(0.1)


def test_the_derivations_as_commands(cli, screenshots):
    source = ("--source", "folder", "--folder", screenshots)
    rows = cli.json("palette", "add", "teal", "gold", "--palette", "sea", "--base", "paper", *source)
    assert [row["color"] for row in rows] == [*PAPER.hues, "teal", *PAPER.lightness]
    assert (rows[7]["start"], rows[7]["end"]) == pytest.approx((172.5, 232.5), abs=4)
    assert "gold," not in rows[2]["synonyms"]
    assert cli.json("palette", "show", "sea") == rows
    assert cli.json("palette", "grid", *source)[0]["grid_share"] == pytest.approx(0.1)
    lexicon = harvest(["teal"], "mine", SourceChoice(folder=screenshots), "sea").lexicon
    assert np.argmax(lexicon.get("teal").ratio[:8]) == 7
    own = cli.json("palette", "wildtype", "--lexicon", "mine")
    assert own == cli.json("palette", "wildtype", "--palette", "sea", *source)
    assert all(row["lambda"] is not None for row in own)


def test_measure(cli, tmp_path):
    (tmp_path / "red.png").write_bytes(mottled("#e01020"))
    red = cli.json("measure", tmp_path / "red.png", "--palette", "paper")[0]
    assert (red["color"], red["ratio"], round(red["z"], 2)) == ("red", 1, 2.23)
    assert "There is no file" in cli.error("measure", tmp_path / "absent.png")


def test_a_users_color_flows_through_the_graph(cli, study, tmp_path):
    program("tesseract")
    poems = tmp_path / "poems.csv"
    poems.write_text(
        "author,title,text\n"
        'Poet A,Regalia,"The crown is in the moss,\nand the crowns are under the sky."\n'
        'Poet A,Orchard,"A cherry in the moss,\nand a cherry in the snow."\n'
    )
    shades = {"crown": "#d4af37", "cherry": "#d62828", "sky": "#2a66c9", "moss": "#3a9d46", "snow": "#f8f8f8"}
    folder = word_folders(tmp_path / "pictures", **shades)
    cli("ingest", "poems", poems)
    cli("palette", "add", "gold", "golden", "--palette", "metals")
    cli("ingest", "images", "--study", "--folder", folder, "--palette", "metals", "--lexicon", "gilded")
    cli("lexicon", "use", "gilded")
    assert "gold" in [row["color"] for row in cli.json("rank") if row["share"] > 0]
    assert [row["title"] for row in cli.json("poems", "--color", "gold")] == ["Regalia"]
