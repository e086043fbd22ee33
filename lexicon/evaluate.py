"""How well z-scores agree with people's judgments, with bootstrap intervals over words."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from versehue.color.basic_terms import term_shares
from versehue.color.spaces import Floats, parse_hex
from versehue.errors import VersehueError, unknown
from versehue.lexicon import cells
from versehue.tables import Table, column_key, read_table
from versehue.terms import BASIC_COLORS, color_name

DEFAULT_AGREEMENT = 0.4
RESAMPLES = 1000
_RATING_KEYS = ("rating", "count", "votes", "share", "score", "weight", "n")

# A metric of the words, each counted as often as its weight says.
Metric = Callable[[Floats], float]


@dataclass(frozen=True)
class Judgments:
    """`ratings` has a row for each word, and a column for each of `colors` or, if given, each of `swatches`.

    `swatches` has a row for each swatch: its share of each of `colors`. An unrated swatch is NaN.
    """

    words: list[str]
    colors: list[str]
    ratings: Floats
    swatches: Floats | None = None


@dataclass(frozen=True)
class Score:
    """A metric with its 95% interval, over `words`, of which the lexicon has `known`."""

    metric: str
    value: float
    low: float
    high: float
    words: int
    known: int


def read_judgments(path: Path, swatches: Path | None = None, where: Mapping[str, str] = {}) -> Judgments:
    """Read word and color pairs, or a column for each color or swatch, from the rows that match `where`.

    `swatches` is a table that says what numbered or hex-valued columns show.
    """
    table = read_table(path, (*cells.EXPECTED_KEYS, *_RATING_KEYS, "hex", *map(column_key, where)))
    shown = _read_swatches(swatches) if swatches else {}
    votes: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for word, color, rating in _ratings(table, list(shown), where):
        votes[word][color].append(rating)
    if not votes:
        raise VersehueError(
            f"{table.name} has no judgments{' in the rows that --where keeps' if where else ''}. Check it."
        )
    words, columns = sorted(votes), sorted({color for row in votes.values() for color in row})
    hexes = [color for color in columns if cells.HEX.fullmatch(color)]
    if not hexes:
        totals = [[sum(votes[word].get(color, ())) for color in columns] for word in words]
        return Judgments(words, columns, np.array(totals, dtype=float))
    if hexes != columns:
        raise VersehueError(f"{table.name} mixes names of colors with hex values. Use one or the other.")
    means = [[np.mean(votes[word].get(color, np.nan)) for color in columns] for word in words]
    shares = [shown.get(color) or _shares(color) for color in columns]
    colors = sorted({color for share in shares for color in share})
    mixes = np.array([[share.get(color, 0.0) for color in colors] for share in shares])
    return Judgments(words, colors, np.array(means), mixes)


def evaluate(
    judgments: Judgments, z: Mapping[str, Mapping[str, float]], agreement: float = DEFAULT_AGREEMENT, seed: int = 0
) -> list[Score]:
    """Score `z`, by word and color. A word or color that it lacks counts as z = 0, and as a miss.

    Swatches give `r`. Named colors give `top1` and `auc`, over the single words, color terms aside, whose
    leading color has at least the share `agreement` of the votes.
    """
    given = np.array([[z.get(word, {}).get(color, np.nan) for color in judgments.colors] for word in judgments.words])
    if judgments.swatches is None:
        kept = _clear_words(judgments, agreement)
        labels = judgments.ratings[kept].argmax(axis=1)
        hits = [
            _leading(z.get(judgments.words[at], {})) == judgments.colors[label]
            for at, label in zip(kept, labels, strict=True)
        ]
        metrics = {"top1": _mean(np.array(hits, dtype=float)), "auc": _median_auc(np.nan_to_num(given[kept]), labels)}
    else:
        kept = list(range(len(given)))
        predicted = np.nan_to_num(given) @ judgments.swatches.T
        metrics = {"r": _mean(np.array(list(map(_correlation, predicted, judgments.ratings))))}
    known = sum(judgments.words[at] in z for at in kept)
    return [
        Score(name, metric(np.ones(len(kept))), *_interval(metric, len(kept), seed), len(kept), known)
        for name, metric in metrics.items()
    ]


def _ratings(table: Table, swatches: list[str], where: Mapping[str, str]) -> Iterator[tuple[str, str, float]]:
    for key in where:
        if column_key(key) not in table.keys:
            raise unknown("column", key, table.columns)
    wanted = {table.keys.index(column_key(key)): value.casefold() for key, value in where.items()}
    rows = ((row, line) for row, line in table.rows if all(line[at].casefold() == wanted[at] for at in wanted))
    word_at, color_at = cells.word_column(table), cells.find_column(table, *cells.COLOR_KEYS, "hex")
    if columns := _rated_columns(table, swatches):
        for row, line in rows:
            for color, at in columns.items():
                if (rating := cells.number(line[at], table, row)) is not None:
                    yield cells.word(line[word_at], table, row), color, rating
    elif color_at is not None:
        rating_at = cells.find_column(table, *_RATING_KEYS)
        for row, line in rows:
            rating = 1.0 if rating_at is None else cells.number(line[rating_at], table, row)
            color = color_name(line[color_at])
            if rating is not None and color not in ("", "none"):
                yield cells.word(line[word_at], table, row), color, rating
    else:
        raise VersehueError(
            f"{table.name} needs the headings word and color, or a column for each color or hex value. "
            "If its columns are numbered swatches, say what they show with --swatches."
        )


def _rated_columns(table: Table, swatches: list[str]) -> dict[str, int]:
    numbered = sorted((int(text), at) for at, text in enumerate(table.columns) if text.isdecimal())
    if not (numbered and swatches):
        return {color: at for color, (at, _) in cells.color_columns(table).items()}
    if len(numbered) != len(swatches):
        raise VersehueError(
            f"{table.name} has {len(numbered)} numbered columns, and --swatches lists {len(swatches)}. "
            "List one swatch for each, in order."
        )
    return {shade: at for shade, (_, at) in zip(swatches, numbered, strict=True)}


def _read_swatches(path: Path) -> dict[str, dict[str, float]]:
    """Each swatch's hex value, with its share of each color where the table gives that."""
    table = read_table(path, ("hex", *cells.EXPECTED_KEYS))
    hex_at, columns = cells.find_column(table, "hex") or 0, cells.color_columns(table)
    swatches = {}
    for row, line in table.rows:
        if not cells.HEX.fullmatch(line[hex_at]) or line[hex_at].lower() in swatches:
            raise VersehueError(f"{table.name}, row {row}: give each swatch a hex value of its own, such as #2f6ef6.")
        swatches[line[hex_at].lower()] = {
            color: cells.number(line[at], table, row) or 0.0 for color, (at, _) in columns.items()
        }
    return swatches


def _shares(shade: str) -> dict[str, float]:
    return dict(zip(BASIC_COLORS, term_shares(np.array(parse_hex(shade))).tolist(), strict=True))


def _clear_words(judgments: Judgments, agreement: float) -> list[int]:
    leading, totals = judgments.ratings.max(axis=1), judgments.ratings.sum(axis=1)
    # Shares that were rounded for print add up to nearly 1, and are taken as they stand.
    totals[abs(totals - 1) < 0.01] = 1
    kept = [
        at
        for at, word in enumerate(judgments.words)
        if totals[at] > 0
        and leading[at] / totals[at] >= agreement
        and " " not in word
        and color_name(word) not in BASIC_COLORS
    ]
    if not kept:
        raise VersehueError(f"No single word has {agreement:.0%} of its votes for one color. Lower --agreement.")
    return kept


def _leading(z: Mapping[str, float]) -> str | None:
    return max(sorted(z), key=z.__getitem__) if any(z.values()) else None


def _correlation(predicted: Floats, rated: Floats) -> float:
    predicted, rated = predicted[~np.isnan(rated)], rated[~np.isnan(rated)]
    return float(np.corrcoef(predicted, rated)[0, 1]) if np.ptp(predicted) and np.ptp(rated) else 0.0


def _mean(values: Floats) -> Metric:
    return lambda weights: float(np.average(values, weights=weights))


def _median_auc(z: Floats, labels: np.ndarray) -> Metric:
    """The median over colors of the one-against-the-rest AUC. Ranking once makes each resample a few sums."""
    ranked = [(np.unique(z[:, color], return_inverse=True)[1], labels == color) for color in np.unique(labels)]

    def metric(weights: Floats) -> float:
        areas = []
        for ranks, chosen in ranked:
            yes, no = np.bincount(ranks, weights * chosen), np.bincount(ranks, weights * ~chosen)
            if pairs := yes.sum() * no.sum():
                areas.append((yes * (no.cumsum() - no / 2)).sum() / pairs)
        return float(np.median(areas)) if areas else np.nan

    return metric


def _interval(metric: Metric, words: int, seed: int) -> tuple[float, float]:
    random = np.random.default_rng(seed)
    draws = (np.bincount(random.integers(words, size=words), minlength=words).astype(float) for _ in range(RESAMPLES))
    values = [value for value in map(metric, draws) if not np.isnan(value)]
    low, high = np.percentile(values or [np.nan], [2.5, 97.5])
    return float(low), float(high)
