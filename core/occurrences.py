"""A text's content words, each at its place."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True, eq=False)
class Occurrences:
    """A text's content words, in order: the i-th runs from `starts[i]` to `ends[i]`, and is `terms[indexes[i]]`.

    `terms` are distinct, in the order of their first use. Each row of `ties` has the places, in those arrays,
    of a color word and of the thing that it describes.
    """

    terms: list[str]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    indexes: NDArray[np.int32]
    ties: NDArray[np.int32]

    @property
    def frequencies(self) -> NDArray[np.intp]:
        """How often each of `terms` occurs."""
        return np.bincount(self.indexes, minlength=len(self.terms))

    @property
    def counts(self) -> dict[str, int]:
        return dict(zip(self.terms, self.frequencies.tolist(), strict=True))

    def spans(self) -> Iterator[tuple[int, int, str]]:
        """Start, end and term of each content word."""
        terms = map(self.terms.__getitem__, self.indexes.tolist())
        return zip(self.starts.tolist(), self.ends.tolist(), terms, strict=True)
