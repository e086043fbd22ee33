"""Whether two groups of poems differ in color, and which words and poems make the difference."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from versehue.analysis import permutation, projection
from versehue.analysis.birank import Array, shares
from versehue.analysis.groups import two_groups
from versehue.analysis.projection import DECIMALS
from versehue.analysis.resampling import LEVEL, check_draws
from versehue.errors import VersehueError
from versehue.graph import word_nodes
from versehue.graph.connection import Row, Transaction
from versehue.scope import Lens, Selection, Weighting

_WORDS_SHOWN, _POEMS_SHOWN = 6, 3
_DRIVER_COLUMNS = ["color", "kind", "name", "id", "author", "contribution"]


@dataclass(frozen=True)
class _Pool:
    """The poems of both groups that have any color, in the order of their ids."""

    names: tuple[str, str]
    works: list[Row]
    in_a: permutation.Mask
    weights: Array
    colors: list[str]
    lens: Lens
    notes: list[str]


def compare(
    tx: Transaction, a: str | Selection, b: str | Selection, within: Selection, lens: Lens, permutations: int, seed: int
) -> pd.DataFrame:
    check_draws(permutations, "permutations", seed)
    pool = _pool(tx, a, b, within, lens)
    drivers = _drivers(tx, pool, _WORDS_SHOWN)
    tested = permutation.compare(pool.weights, pool.in_a, permutations, seed)
    are_too_few = permutation.are_too_few(pool.weights, pool.in_a)
    carried, notes = _carried_by_long_poems(pool, tested.difference)
    sizes = int(pool.in_a.sum()), int((~pool.in_a).sum())
    if are_too_few:
        worth = [f"{permutation.effective_poems(pool.weights[group]):,.0f}" for group in (pool.in_a, ~pool.in_a)]
        counted = f"{sizes[0]:,} against {sizes[1]:,}, which weigh like {' against '.join(worth)} of one length"
        notes.insert(0, f"There are too few poems to tell: {counted}.")
    elif len(pool.colors) / (permutations + 1) >= LEVEL:
        notes.insert(0, f"With {permutations} permutations no color can pass the correction. Ask for more.")
    leader = np.where(tested.difference > 0, *(f"more in {name}" for name in pool.names))
    verdict = np.where(tested.p_adjusted < LEVEL, leader, "no clear difference")
    frame = pd.DataFrame({"color": pool.colors, **vars(tested)}).assign(
        verdict="too few poems to tell" if are_too_few else verdict,
        caution=np.where(carried, "rests on a few long poems", ""),
        share_a=shares(pool.weights[pool.in_a].sum(axis=0)),
        share_b=shares(pool.weights[~pool.in_a].sum(axis=0)),
        words=_listed(drivers, "word", pool.colors, _WORDS_SHOWN, ", "),
        poems=_listed(drivers, "poem", pool.colors, _POEMS_SHOWN, "; "),
        a=pool.names[0],
        b=pool.names[1],
        poems_a=sizes[0],
        poems_b=sizes[1],
        threshold=pool.lens.threshold,
        weighting=str(pool.lens.weighting),
        permutations=permutations,
        seed=seed,
        **tx.state.provenance,
    )
    frame = frame.round(DECIMALS).sort_values("difference", ascending=False, kind="stable", ignore_index=True)
    frame.attrs["notes"] = [*notes, *pool.notes]
    return frame


def drivers(
    tx: Transaction, a: str | Selection, b: str | Selection, within: Selection, lens: Lens, limit: int
) -> pd.DataFrame:
    if limit < 1:
        raise VersehueError("Ask for at least one word and poem, such as 10.")
    return _drivers(tx, _pool(tx, a, b, within, lens), limit).assign(**tx.state.provenance)


def _pool(tx: Transaction, a: str | Selection, b: str | Selection, within: Selection, lens: Lens) -> _Pool:
    first, second, notes = two_groups(tx, a, b, within)
    lens = lens.over(tx.state.lens)
    works, of_a = sorted(first.works + second.works, key=lambda work: work["id"]), {w["id"] for w in first.works}
    weights = projection.weights(tx, [work["id"] for work in works], lens)
    has_color = weights.sum(axis=1) > 0
    colored = [work for work, is_kept in zip(works, has_color, strict=True) if is_kept]
    in_a = np.array([work["id"] in of_a for work in colored], dtype=bool)
    for group, members in ((first, in_a), (second, ~in_a)):
        if not members.any():
            raise VersehueError(f"No word of {group.name!r} has a color at the threshold {lens.threshold:g}. Lower it.")
    if len(colored) < len(works):
        notes.append(f"{len(works) - len(colored):,} poem(s) have no word with a color, and play no part.")
    return _Pool((first.name, second.name), colored, in_a, weights[has_color], list(word_nodes.colors(tx)), lens, notes)


def _drivers(tx: Transaction, pool: _Pool, limit: int) -> pd.DataFrame:
    found = projection.colored_network(tx, [work["id"] for work in pool.works], pool.lens)
    scale = permutation.signed_scale(pool.weights, pool.in_a) / found.divisors
    lemmas, by_word = found.colored.by_lemma(found.colored.word_totals(scale))
    by_poem = permutation.poem_contributions(pool.weights, pool.in_a)
    words = [("word", lemma, None, None) for lemma in lemmas]
    poems = [("poem", work["title"], work["id"], work["author"]) for work in pool.works]
    signs = np.sign(permutation.share_difference(pool.weights, pool.in_a).round(DECIMALS))
    rows = []
    for column, (color, sign) in enumerate(zip(pool.colors, signs, strict=True)):
        has_more = pool.in_a == (sign > 0)
        for names, parts in ((words, by_word[:, column]), (poems, by_poem[:, column] * has_more)):
            push = sign * parts.round(DECIMALS)
            strongest = np.argsort(-push, kind="stable")[:limit]
            rows += [(color, *names[row], sign * push[row]) for row in strongest if push[row] > 0]
    return pd.DataFrame(rows, columns=_DRIVER_COLUMNS)


def _listed(drivers: pd.DataFrame, kind: str, colors: list[str], limit: int, separator: str) -> list[str]:
    rows = list(zip(drivers["color"], drivers["kind"], drivers["name"], strict=True))
    return [separator.join([row[2] for row in rows if row[:2] == (color, kind)][:limit]) for color in colors]


def _carried_by_long_poems(pool: _Pool, difference: Array) -> tuple[permutation.Mask, list[str]]:
    """The colors whose difference would be halved or reversed without the outsize poems, and what to say."""
    is_kept, notes = np.ones(len(pool.works), dtype=bool), []
    for name, group in zip(pool.names, (pool.in_a, ~pool.in_a), strict=True):
        if rows := permutation.long_poems(pool.weights, group):
            is_kept[rows] = False
            part, titles = pool.weights[rows].sum() / pool.weights[group].sum(), [pool.works[r]["title"] for r in rows]
            notes.append(f"{len(rows)} long poem(s) hold {part:.0%} of the color in {name}: {'; '.join(titles)}.")
    without = permutation.share_difference(pool.weights[is_kept], pool.in_a[is_kept])
    carried = (without * np.sign(difference) < np.abs(difference) / 2) & (difference.round(DECIMALS) != 0)
    if carried.any():
        colors = ", ".join(color for color, is_carried in zip(pool.colors, carried, strict=True) if is_carried)
        notes.append(f"Without them the difference in {colors} is halved or reversed.")
    if notes and pool.lens.weighting != Weighting.EQUAL:
        notes.append("Equal weighting (--weighting equal) lets no poem count for its length.")
    return carried, notes
