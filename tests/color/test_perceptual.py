import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageDraw

from tests.pictures import encoded
from tests.support import shared
from versehue.color.basic_terms import fit_network
from versehue.color.perceptual import PERCEPTUAL
from versehue.color.regions import fit_region, reach
from versehue.color.spaces import parse_hex, srgb_to_lab
from versehue.ingest.images.measure import measure_picture
from versehue.terms import BASIC_COLORS

TERMS = np.array(list(BASIC_COLORS))


def measured(picture, form="PNG", field="ratio"):
    return {row["color"]: row[field] for row in measure_picture(encoded(picture, form)).rows}


def disc(color, ground, mode="RGB"):
    picture = Image.new(mode, (240, 180), ground)
    ImageDraw.Draw(picture).ellipse((70, 40, 170, 140), color)
    return picture


def test_agreement_with_people_on_the_held_out_survey():
    answers = pd.read_csv(shared("data/colors/munroe/test.csv.gz"))
    answers = answers[answers["name"].isin(TERMS)]
    agrees = answers["name"] == TERMS[PERCEPTUAL.classify(answers[["r", "g", "b"]].to_numpy(np.uint8))]
    assert agrees.mean() >= 0.90
    assert agrees.groupby(answers["name"]).mean().mean() >= 0.86


def test_greys_stay_grey():
    names = TERMS[PERCEPTUAL.classify(np.arange(256, dtype=np.uint8).repeat(3).reshape(-1, 3))]
    assert list(dict.fromkeys(names)) == ["black", "grey", "white"]


@pytest.mark.parametrize(("color", "shade"), [*BASIC_COLORS.items(), ("blue", "#0000ff")])
def test_a_swatch_is_its_color_and_passes_every_threshold(color, shade):
    swatch = Image.new("RGB", (50, 50), shade)
    assert measured(swatch)[color] == 1
    assert measured(swatch, field="z")[color] > 2.576


@pytest.mark.parametrize("form", ["PNG", "JPEG"])
@pytest.mark.parametrize("ground", ["white", "#f4f1ea", "black", "#777", "#2a66c9"])
def test_a_plain_backdrop_does_not_count(ground, form):
    assert measured(disc("#3a9d46", ground), form)["green"] > (0.999 if form == "PNG" else 0.8)


def test_transparency_does_not_count_whatever_color_it_hides():
    assert measured(disc("white", (255, 0, 0, 0), "RGBA"))["white"] == 1


def test_a_hairline_on_a_transparent_ground_is_found():
    picture = Image.new("RGBA", (1000, 1000))
    ImageDraw.Draw(picture).line((0, 1, 999, 1), "blue")
    assert measured(picture)["blue"] > 0.99


def test_white_inside_the_subject_counts():
    picture = disc("black", "white")
    ImageDraw.Draw(picture).ellipse((75, 45, 165, 135), "white")
    assert measured(picture)["white"] == pytest.approx(0.81, abs=0.03)


@pytest.mark.parametrize("sky", ["blue", "white"])
def test_a_sky_is_no_backdrop(sky):
    picture = Image.new("RGB", (100, 100), sky)
    picture.paste("green", (0, 80, 100, 100))
    assert measured(picture)[sky] == pytest.approx(0.8)


def test_the_grid_of_a_screenshot_does_not_count():
    screenshot = Image.new("RGB", (600, 400), "white")
    for place in range(24):
        left, top = place % 6 * 100, place // 6 * 100
        screenshot.paste("red" if place % 2 else "blue", (left + 10, top + 10, left + 100, top + 100))
    assert measured(screenshot) == pytest.approx(dict.fromkeys(TERMS, 0) | {"red": 0.5, "blue": 0.5})


def test_fine_stripes_do_not_blend_into_a_third_color():
    stripes = np.random.default_rng(0).choice([[255, 0, 0], [0, 0, 255]], (1, 900)).repeat(900, axis=0)
    ratios = measured(Image.fromarray(stripes.astype(np.uint8)))
    assert ratios["red"] + ratios["blue"] == pytest.approx(1)


def test_the_network_learns_the_names_it_is_given():
    centers = np.array([parse_hex(shade) for shade in BASIC_COLORS.values()])
    terms = np.arange(11).repeat(20)
    rgb = (centers[terms] + np.random.default_rng(0).normal(0, 8, (220, 3))).clip(0, 255)
    assert fit_network(rgb, terms, np.ones(220)).shares(centers).argmax(axis=1).tolist() == list(range(11))


def test_a_region_ignores_stray_answers():
    rng = np.random.default_rng(0)
    region = fit_region(np.vstack([rng.normal((0, 128, 128), 6, (190, 3)).clip(0), rng.uniform(0, 255, (10, 3))]))
    inside, outside = reach(region, srgb_to_lab([(2, 128, 128), (0, 128, 200)]))
    assert inside < 1 < outside


def standing_out(data):
    return {row["color"] for row in measure_picture(data).rows if row["stands_out"]}


def test_a_small_flower_stands_out_and_larger_shadows_do_not():
    meadow = np.random.default_rng(0).choice([[60, 120, 40], [12, 14, 10]], (100, 100), p=[0.85, 0.15])
    meadow[35:65, 35:65] = 250, 215, 30
    assert standing_out(encoded(Image.fromarray(meadow.astype(np.uint8)))) == {"yellow", "green"}


@pytest.mark.parametrize(
    ("thing", "colors"), [("dandelion", {"yellow", "green"}), ("parsley", {"green"}), ("croissant", {"orange"})]
)
def test_what_stands_out_in_a_photograph(thing, colors):
    assert standing_out(shared(f"data/images/things/{thing}.webp").read_bytes()) == colors
