import colorsys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import support
from versehue.names.features import features
from versehue.names.lists import read_names
from versehue.names.model import SHIPPED_FOLDER, shipped_model
from versehue.names.plain import evaluate
from versehue.names.prefixes import prefix_tree

colors = st.tuples(*[st.integers(0, 255)] * 3)


@given(colors)
def test_features_are_those_of_colorsys(rgb):
    unit = np.array(rgb) / 255
    hue, saturation, value = colorsys.rgb_to_hsv(*unit)
    _, lightness, hls_saturation = colorsys.rgb_to_hls(*unit)
    luma, i, q = colorsys.rgb_to_yiq(*unit)
    expected = [np.cos(2 * np.pi * hue), np.sin(2 * np.pi * hue), 2 * saturation - 1, 2 * value - 1]
    expected += [2 * lightness - 1, 2 * hls_saturation - 1, 3 * luma - 1.5, 3 * i, 3 * q]
    assert features([rgb], ["hsv", "hls", "yiq"])[0] == pytest.approx(expected, abs=1e-5)


def test_numpy_and_torch_give_a_name_the_same_probability():
    support.package("torch")
    import torch

    from versehue.names.torch_network import from_numpy

    network, names, rgb = shipped_model("plain").network, ["lilac", "light blue", "lime"], [[190, 170, 220]]
    scores = (network.condition(rgb) @ network.name_vectors(names).T)[0]
    inputs = torch.from_numpy(features(rgb, network.spaces))
    loss = from_numpy(network).name_loss(prefix_tree(names, network.alphabet), inputs, torch.tensor([1]))
    assert loss.item() == pytest.approx(np.logaddexp.reduce(scores) - scores[1], abs=1e-3)


def test_the_shipped_files_are_under_ten_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED_FOLDER.iterdir()) < 10e6


def test_plain_names_predict_the_survey():
    figures = evaluate(shipped_model("plain"), read_names(support.shared("data/colors/munroe/test.csv.gz")))
    assert figures["perplexity"] <= 12.5
    assert figures["accuracy"] >= 0.40
