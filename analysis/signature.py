"""What sets a poet, a book or a group apart from the poets of a reference."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from versehue.analysis import amounts
from versehue.analysis.birank import Array
from versehue.analysis.designs import Codes
from versehue.analysis.measures import PER, Measured
from versehue.analysis.permutation import Mask
from versehue.analysis.projection import DECIMALS, Network
from versehue.analysis.yardstick import Yardstick
from versehue.graph.connection import Row
from versehue.scope import Measure

_WORDS_SHOWN, _POETS_NAMED = 5, 6
_Z = 1.96
_COLUMNS = ["color", "rate", "typical", "ratio", "low", "high", "percentile", "words", "rarer_words", "count"]


def signature(
    by: str, groups: Mapping[str, Sequence[Row]], network: Network, yardstick: Yardstick, openings: Mapping[str, str]
) -> pd.DataFrame:
    """`network` is of the groups' works as `amounts.pooled` gives them, and `openings` has theirs by id."""
    works, rows = amounts.pooled(groups)
    found, records, left_out = Measured(network.colored, Measure.AMOUNT, {}), [], np.zeros(len(yardstick.names), bool)
    words = _Words(found, yardstick)
    for name, own, numbers, poets in amounts.estimates(found, works, rows):
        members = groups[name]
        others = yardstick.others({w["author"] for w in members}, [openings[w["id"]] for w in members if openings])
        left_out |= yardstick.is_enough & ~others
        against = _against(numbers, yardstick.rates[others]).round(DECIMALS)
        counts, listed = (
            found.counts[own].sum(axis=0).astype(int).tolist(),
            words.of([w["id"] for w in members], own, others),
        )
        sizes = len(own), poets, int(network.usage.tokens[own].sum()), int(others.sum())
        # The colors that she most surely has more of come first, and all colors together last.
        sure, ratios = np.nan_to_num(against[1:, 3]), np.nan_to_num(against[1:, 2])
        for at in [*(1 + np.lexsort((-ratios, -sure))), 0]:
            records.append((name, found.names[at], *against[at], *listed[at], counts[at], *sizes))
    frame = pd.DataFrame(records, columns=[by, *_COLUMNS, "poems", "poets", "tokens", "reference_poets"])
    frame = frame.assign(reference=yardstick.label)
    names = [yardstick.names[poet][0] for poet in np.flatnonzero(left_out).tolist()]
    named = ", ".join(names) if len(names) <= _POETS_NAMED else f"{len(names):,} poets"
    frame.attrs["notes"] = [
        *yardstick.genre_notes(works),
        *[amounts.NO_INTERVAL] * bool((frame["low"].isna() & frame["ratio"].notna()).any()),
        *[f"No poet is compared with herself: her own poems were left out of the reference ({named})."] * bool(names),
    ]
    return frame


def _against(numbers: Array, others: Array) -> Array:
    """From rates with their intervals: the rate, what is typical, their ratio with its interval, and the percentile."""
    (rate, low, high), typical = numbers.T, others.mean(axis=0)
    known = np.where(typical > 0, typical, np.nan)
    # The reference is a sample too. The two errors add as squares.
    ratio, doubt = rate / known, _Z * others.std(axis=0, ddof=1) / np.sqrt(len(others)) / known
    below, above = (np.hypot((end - rate) / known, ratio * doubt) for end in (low, high))
    percentile = 50 + 50 * np.sign((rate - others).round(8)).mean(axis=0)
    return np.column_stack([rate, typical, ratio, (ratio - below).clip(0), ratio + above, percentile.round(1)])


class _Words:
    """The study's colored words and the reference's on one list, by lemma and strongest color."""

    def __init__(self, found: Measured, yardstick: Yardstick) -> None:
        self._found, self._yardstick = found, yardstick
        own, theirs = (
            list(zip(n.lemmas, n.z.argmax(axis=1).tolist(), strict=True))
            for n in (found.network, yardstick.amounts.network)
        )
        keys = sorted({*own, *theirs})
        places = {key: place for place, key in enumerate(keys)}
        self._own, self._theirs = (np.array([places[key] for key in some], np.intp) for some in (own, theirs))
        self._lemmas, colors = [lemma for lemma, _ in keys], np.array([color for _, color in keys], np.intp)
        self._of_color = [
            np.arange(len(keys)),
            *(np.flatnonzero(colors == at) for at in range(len(found.network.colors))),
        ]

    def of(self, ids: Sequence[str], rows: Codes, others: Mask) -> list[tuple[str, str]]:
        """For `all` and each color, the words that these works use most above what is typical, and most below."""
        network, size = self._found.network, len(self._lemmas)
        used, length = network.usage.of_works(ids), self._found.poems.sizes[rows].sum() or np.inf
        rates = (
            PER
            * np.bincount(self._own[used.words], used.frequencies / network.divisors[rows][used.works], size)
            / length
        )
        typical = np.bincount(self._theirs, others @ self._yardstick.word_rates / others.sum(), size)
        excess = np.round(rates - typical, 8).astype(np.float64)
        return [(self._leading(excess, words), self._leading(-excess, words)) for words in self._of_color]

    def _leading(self, excess: Array, words: Codes) -> str:
        words = words[excess[words] > 0]
        return ", ".join(self._lemmas[word] for word in words[np.argsort(-excess[words], kind="stable")[:_WORDS_SHOWN]])
