import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage.color import rgb2lab

from versehue.color.spaces import lab_to_srgb, parse_hex, srgb_to_lab, to_hex
from versehue.errors import VersehueError

colors = st.tuples(*[st.integers(0, 255)] * 3)


@given(colors)
def test_a_color_survives_lab_and_hex(rgb):
    assert srgb_to_lab(rgb) == pytest.approx(rgb2lab(np.array([rgb], np.uint8))[0], abs=1e-9)
    assert parse_hex(to_hex(lab_to_srgb(srgb_to_lab(rgb)))) == rgb


@pytest.mark.parametrize("text", ["#0af", "0AF", " #00AaFf\n"])
def test_hex_as_people_type_it(text):
    assert parse_hex(text) == (0, 170, 255)


@pytest.mark.parametrize("text", ["", "#12", "#12345g", "lilac", "#1234567"])
def test_other_text_is_not_hex(text):
    with pytest.raises(VersehueError, match="not a hex color"):
        parse_hex(text)
