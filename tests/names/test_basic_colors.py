import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import shared
from versehue.app.naming import name_colors
from versehue.color.spaces import to_hex
from versehue.names.basic_colors import basic_colors, basic_shares, colors_in_name
from versehue.terms import BASIC_COLORS

TERMS = np.array(list(BASIC_COLORS))


@pytest.fixture(scope="module")
def named():
    rgb = np.random.default_rng(3).integers(0, 256, (20_000, 3))
    return rgb, np.array([row["name"] for row in name_colors(map(to_hex, rgb))])


@pytest.mark.parametrize(
    ("name", "colors"),
    [
        *[(name, {"brown"}) for name in ("tan", "beige")],
        *[(name, {"green"}) for name in ("dark green", "olive", "lime green")],
        *[(name, {"blue"}) for name in ("navy blue", "dark blue")],
        *[(name, {"purple"}) for name in ("dark purple", "lavender")],
        ("maroon", {"red"}),
    ],
)
def test_shades_count_as_the_color_of_their_name_and_no_other(named, name, colors):
    rgb, names = named
    assert set(TERMS[basic_shares(rgb[names == name]).any(axis=0)]) == colors


@pytest.mark.parametrize(("shade", "colors"), [("#008080", {"blue", "green"}), ("#ffcba4", {"orange", "pink"})])
def test_teal_and_peach_lie_between_two_colors(shade, colors):
    assert set(basic_colors(shade)) == colors


@pytest.mark.parametrize("color", BASIC_COLORS)
def test_a_basic_color_is_itself(color):
    assert basic_colors(BASIC_COLORS[color]) == {color: 1}


@given(st.tuples(*[st.integers(0, 255)] * 3))
def test_shares_fall_and_sum_to_one(rgb):
    shares = list(basic_colors(to_hex(rgb)).values())
    assert shares == sorted(shares, reverse=True) and sum(shares) == pytest.approx(1) and min(shares) >= 0.2


def test_agreement_with_people_on_the_held_out_survey():
    answers = pd.read_csv(shared("data/colors/munroe/test.csv.gz")).iloc[::10]
    plain = {name: colors[0] for name in answers["name"].unique() if len(colors := colors_in_name(name)) == 1}
    answers = answers[answers["name"].isin(plain)]
    found = [basic_shares(some).argmax(axis=1) for some in np.array_split(answers[["r", "g", "b"]].to_numpy(), 10)]
    assert (TERMS[np.concatenate(found)] == answers["name"].map(plain)).mean() >= 0.86
