"""What color words are said of: "black night" apart from "black man"."""

import numpy as np
import pandas as pd

from versehue.analysis import designs, projection
from versehue.analysis.comparison import Question
from versehue.analysis.concordance import Wanted
from versehue.analysis.groups import WHOLE, grouped
from versehue.analysis.jackknife import Sample
from versehue.analysis.measures import ALL, PER
from versehue.analysis.projection import DECIMALS
from versehue.analysis.sides import TOO_FEW, Sides
from versehue.errors import NotFoundError
from versehue.graph import epithets, readings
from versehue.graph.connection import Transaction
from versehue.scope import Lens, Selection, Weighting

KEY = ["color", "word", "thing"]
_FEWEST_TESTED, _MOST_TESTED = 10, 20


def listed(tx: Transaction, wanted: Wanted, selection: Selection, lens: Lens, by: str | None) -> pd.DataFrame:
    column, groups = grouped(tx, selection, by or WHOLE)
    ties, notes = _ties(tx, wanted, list(dict.fromkeys(work["id"] for own in groups.values() for work in own)), lens)
    having = set(ties["id"])
    members = [(name, w["id"], w["author"]) for name, own in groups.items() for w in own if w["id"] in having]
    works = pd.DataFrame(members, columns=["", "id", "author"], dtype=object)
    counts = {"count": ("count", "sum"), "poems": ("id", "nunique"), "poets": ("author", "nunique")}
    frame = ties.merge(works, on="id").groupby(["", *KEY], as_index=False).agg(**counts)
    frame = frame.sort_values(["", "count"], ascending=[True, False], kind="stable", ignore_index=True)
    frame = (frame.rename(columns={"": column}) if by else frame.drop(columns="")).assign(**tx.state.provenance)
    frame.attrs["notes"] = notes
    return frame


def compared(tx: Transaction, wanted: Wanted, asked: Question) -> pd.DataFrame:
    """All these epithets together are tested first, and then the commonest one by one."""
    sides, lens = Sides.of(tx, asked.a, asked.b, asked.within), asked.lens.over(tx.state.lens)
    ties, notes = _ties(tx, wanted, sides.ids, lens)
    if ties.empty:
        raise NotFoundError(" ".join(["Neither group has such an epithet.", *notes]))
    # A poem without its text has words, and no epithets.
    textless, rows = readings.without_text(tx, sides.ids), pd.Index(sides.ids).get_indexer(pd.Index(ties["id"]))
    tokens = np.array([0 if work["id"] in textless else work["tokens"] for work in sides.works], np.float64)
    for name, _ in (side for side in sides.each if not tokens[side[1]].any()):
        raise NotFoundError(f"The study has only the word counts of {name}, which have no epithets. Ingest the books.")
    divisors = np.maximum(tokens, 1) if lens.weighting == Weighting.EQUAL else np.ones_like(tokens)
    lengths, in_a = tokens / divisors, sides.in_a[rows]
    ties["value"] = PER * ties["count"] / divisors[rows]
    for side, members, own in (("a", sides.in_a, in_a), ("b", ~sides.in_a, ~in_a)):
        ties[f"count_{side}"], ties[f"rate_{side}"] = ties["count"] * own, ties["value"] * own / lengths[members].sum()
    numbers, each = ["count", "count_a", "count_b", "rate_a", "rate_b"], ties.groupby(KEY)
    frame = each[numbers].sum().reset_index().sort_values("count", ascending=False, kind="stable")
    tested = frame.index[frame["count"] >= _FEWEST_TESTED][: _MOST_TESTED if len(frame) > 1 else 0]
    chosen = [np.ones(len(ties), bool), *((each.ngroup() == number).to_numpy() for number in tested)]
    values = np.column_stack([np.bincount(rows, ties["value"] * own, len(tokens)) for own in chosen])
    poems = Sample(values.astype(np.float64), lengths, lengths * PER / divisors)
    design = designs.choose(sides.poets[0], sides.in_a, poems, asked.chosen_unit)
    found = design.test(poems, asked.permutations, asked.seed, has_total=True)
    total = pd.DataFrame([dict.fromkeys(KEY, ALL) | {name: ties[name].sum() for name in numbers}])
    frame = pd.concat([total, frame], ignore_index=True) if len(frame) > 1 else frame.reset_index(drop=True)
    results = pd.DataFrame(vars(found) | {"verdict": sides.verdicts(found, design)}).drop(columns="difference")
    frame = frame.assign(difference=frame["rate_a"] - frame["rate_b"]).join(results.replace([-np.inf, np.inf], np.nan))
    frame["verdict"] = frame["verdict"].fillna(
        frame["count"].map(lambda n: TOO_FEW.format("use") if n < _FEWEST_TESTED else "not tested")
    )
    frame = frame.drop(columns="count").round(DECIMALS).assign(**sides.about(poems, design), **tx.state.provenance)
    frame.attrs["notes"] = [*sides.remarks(poems, design), *sides.notes, *notes]
    return frame


def _ties(tx: Transaction, wanted: Wanted, ids: list[str], lens: Lens) -> tuple[pd.DataFrame, list[str]]:
    """A row for each work, color word and thing. One of `wanted.lemmas` may be either."""
    ties = pd.DataFrame(epithets.read(tx, ids), dtype=object).astype({"count": int})
    hues = projection.hues(tx, sorted(set(ties["term"])), lens.over(tx.state.lens))
    ties["color"] = ties["term"].map({term: hue.color for term, hue in hues.items()})
    ties["word"] = ties["term"].map({term: hue.lemma for term, hue in hues.items()})
    kept = ties["id"].isin(ids) & (ties["color"].isin(wanted.colors) if wanted.colors else ties["color"].notna())
    if wanted.lemmas:
        kept &= ties["word"].isin(wanted.lemmas) | ties["thing"].isin(wanted.lemmas)
    if wanted.things:
        kept &= ties["thing"].isin(wanted.things)
    textless = len(readings.without_text(tx, ids))
    notes = [f"{textless:,} poem(s) are held as word counts, which have no epithets."] * bool(textless)
    return ties[kept].sort_values(["id", "term", "thing"], ignore_index=True), notes
