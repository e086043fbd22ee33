"""Numbering millions of words without making a string of each, which takes four times as long."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_MASKS = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)


def factorize_words(text: str) -> tuple[NDArray[np.intp], list[str]]:
    """As `pandas.factorize` of the words between the spaces. They are told apart eight bytes at a time.

    >>> factorize_words("rose nightingales  rose nightingale")
    (array([0, 1, 0, 2]), ['rose', 'nightingales', 'nightingale'])
    """
    data = f" {text}{' ' * 8}".encode()
    spaces = np.flatnonzero(np.frombuffer(data, np.uint8) == ord(" "))
    lengths = np.diff(spaces) - 1
    starts, lengths = spaces[:-1][lengths > 0] + 1, lengths[lengths > 0]
    eights = np.ndarray((len(data) - 7,), "<u8", data, strides=(1,))
    codes, longer = pd.factorize(eights[starts] & _MASKS[lengths.clip(max=8)])[0], np.arange(len(starts))
    for done in range(8, lengths.max(initial=0), 8):
        longer = longer[lengths[longer] > done]
        pieces = pd.factorize(eights[starts[longer] + done] & _MASKS[(lengths[longer] - done).clip(max=8)])[0]
        codes[longer] = codes.max() + 1 + pd.factorize(codes[longer] * len(longer) + pieces)[0]
    codes, distinct = pd.factorize(codes)
    uses = np.zeros(len(distinct), np.intp)
    uses[codes] = np.arange(len(codes))
    spans = zip(starts[uses].tolist(), (starts + lengths)[uses].tolist(), strict=True)
    return codes, [data[start:end].decode() for start, end in spans]
