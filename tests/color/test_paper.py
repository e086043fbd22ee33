import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy.stats import yeojohnson
from sklearn.preprocessing import PowerTransformer

from benchmarks.bench_images import plain_ratios
from tests.support import shared
from versehue.color.boundaries import find_starts, hue_curve, lightness_curve
from versehue.color.palette import fit_baseline
from versehue.color.paper import GRID_SHARE, PAPER, WILDTYPE
from versehue.color.perceptual import PERCEPTUAL
from versehue.color.wildtype import fit_wildtype
from versehue.errors import VersehueError


def ratios(picture):
    return PAPER.ratios(PAPER.tally(picture), GRID_SHARE)


@given(st.integers(0, 2**32 - 1), st.integers(0, 100), st.sampled_from([(100, 100), (173, 131)]))
def test_ratios_equal_scikit_image_with_any_amount_of_grid(seed, white_rows, shape):
    pixels = np.random.default_rng(seed).integers(0, 256, (*shape, 3), np.uint8)
    pixels[:, :10] = pixels[:, :10, :1]
    pixels[:white_rows] = 255
    picture = Image.fromarray(pixels)
    assert ratios(picture).tolist() == plain_ratios([picture]).tolist()
    assert [ratios(picture)[:7].sum(), ratios(picture)[7:].sum()] == pytest.approx([1, 1])


def test_ratios_of_photographs_equal_scikit_image():
    for path in sorted(shared("data/images/things").glob("*.webp"))[::4]:
        with Image.open(path) as picture:
            assert ratios(picture).tolist() == plain_ratios([picture]).tolist()


def test_every_grey_gets_the_hue_that_scikit_image_gives_it():
    greys = Image.fromarray((np.arange(10_000) % 256).astype(np.uint8).reshape(100, 100)).convert("RGB")
    assert ratios(greys).tolist() == plain_ratios([greys]).tolist()


def test_table_4_has_the_known_ceilings():
    ceilings = dict(zip(PAPER.colors, WILDTYPE.z_scores(np.ones(10)).round(2), strict=True))
    expected = {"red": 2.23, "green": 2.16, "blue": 2.36, "purple": 2.16, "pink": 2.12, "orange": 2.42}
    assert {color: ceilings[color] for color in expected} == expected


@given(st.floats(0, 1))
def test_z_scores_follow_table_4(ratio):
    table = zip(WILDTYPE.lambdas, WILDTYPE.mean, WILDTYPE.std, strict=True)
    expected = [(yeojohnson([ratio], power)[0] - mean) / std for power, mean, std in table]
    assert WILDTYPE.z_scores(np.full(10, ratio)) == pytest.approx(expected)


def test_the_papers_wildtype_is_scikit_learns():
    sample = np.random.default_rng(1).dirichlet([0.5, 1, 4], 100)
    z = fit_wildtype(sample, "yeo-johnson").z_scores(sample)
    assert z == pytest.approx(PowerTransformer().fit_transform(sample))


@pytest.mark.parametrize("transform", ["arcsine", "yeo-johnson"])
def test_a_color_that_the_sample_lacks_still_gets_a_finite_score(transform):
    sample = np.random.default_rng(1).dirichlet([1, 1], 20) @ np.eye(2, 3)
    absent, present = fit_wildtype(sample, transform).z_scores([[0.5, 0.5, 0], [0, 0, 1]])[:, 2]
    assert absent == 0
    assert 2.576 < present < 100


@given(st.integers(0, 2**32 - 1), st.floats(0.02, 5))
def test_under_the_default_transform_every_color_can_pass_every_threshold(seed, evenness):
    wildtype = fit_wildtype(np.random.default_rng(seed).dirichlet([evenness] * 11, 20))
    assert wildtype.z_scores(np.eye(11)).diagonal().min() > 2.576


def test_a_baseline_scores_only_its_own_source_and_palette():
    tallies = np.random.default_rng(0).dirichlet([1] * 11, 20)
    baseline = fit_baseline("commons", PERCEPTUAL, tallies)
    assert baseline.score("commons", PERCEPTUAL, tallies)[1].mean(axis=0) == pytest.approx(np.zeros(11))
    with pytest.raises(VersehueError, match="cannot score pictures from google"):
        baseline.score("google", PERCEPTUAL, tallies)
    with pytest.raises(VersehueError, match="not measured with the palette 'paper'"):
        baseline.score("commons", PAPER, tallies)


def bell(center, size=360):
    distance = np.abs(np.arange(size) - center)
    return np.exp(-((np.minimum(distance, 360 - distance) / 30) ** 2))


@given(st.integers(0, 359))
def test_boundaries_lie_where_curves_cross_wherever_the_circle_starts(turn):
    curves = {name: bell((center + turn) % 360) for name, center in {"a": 0, "b": 101, "c": 240}.items()}
    expected = {"a": (300 + turn) % 360, "b": (50.5 + turn) % 360, "c": (170.5 + turn) % 360}
    assert find_starts(curves, circular=True) == pytest.approx(expected)


def test_a_stray_lead_makes_no_second_interval():
    curves = {"dark": bell(20, 100), "light": bell(80, 100)}
    curves["dark"][95:] = 1
    assert find_starts(curves, circular=False) == {"dark": 0, "light": 50}


def test_a_color_that_never_leads_is_named():
    with pytest.raises(VersehueError, match="'gold' lead at no hue"):
        find_starts({"yellow": bell(90), "gold": bell(90) / 2, "blue": bell(270)}, circular=True)


def test_the_rolling_mean_wraps_in_hue_and_leaves_out_greys_and_the_grid():
    pixels = np.array([[200, 30, 110]] * 5 + [[255, 255, 255]] * 5, np.uint8)
    curve = hue_curve(pixels)
    assert sorted(curve)[-11:] == pytest.approx([0] + [0.1] * 10)
    assert curve[0] == curve[359] == pytest.approx(0.1)
    assert lightness_curve(pixels, grid_share=0.5)[90:].sum() == 0
    assert lightness_curve(pixels, grid_share=0.2)[90:].sum() > 0
