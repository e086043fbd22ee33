"""What the model sees of each place: how it is set, what the contents say, and the verse around it.

Every value is a count or a ratio of counts, so it is the same on every machine.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median_low

import numpy as np
from numpy.typing import NDArray

from versehue.ingest.books.split import wording
from versehue.ingest.books.split.blocks import Layout
from versehue.ingest.books.split.headings import Heading
from versehue.ingest.books.split.listing import Entry
from versehue.ingest.books.split.places import Place
from versehue.ingest.books.split.sections import Section
from versehue.ingest.books.split.typography import NOTE_MARK, YEAR, is_ornament, is_poet, is_prose, key, person_in

Column = NDArray[np.float64]
Columns = dict[str, Column]
Indexes = NDArray[np.intp]

_CASES = {"": 0, "sentence": 1, "title": 2, "upper": 3}
_SERIES = {"roman": 1, "arabic": 2, "part": 3, "book": 4, "canto": 5}
_WORDINGS = {
    name: getattr(wording, name.upper())
    for name in ("group", "division", "common_title", "inner", "framing", "dedication", "subtitle", "stage", "entrance")
}
_ANYWHERE = ("group", "division")
_NAME = re.compile(r" [A-Z][a-z]{3,}")
_OPENS_IN_CAPITALS = re.compile(r"\W*(?:[A-Z]\W+)?[A-Z]{2,}\W+(?:\w+\W+)?[a-z]")
_PROSE_LINE = 65  # characters
_SONNET = 14


@dataclass(frozen=True, slots=True)
class Outline:
    """A book's features, and the relations between its places that later features follow."""

    columns: Columns
    section: Indexes
    style: Indexes  # places that are set alike
    series: Indexes  # places that are numbered in one run
    parent: Indexes  # the last more prominent place, or -1


def describe(layout: Layout, entries: list[Entry], places: list[Place]) -> Outline:
    sections = list(dict.fromkeys(place.section for place in places))
    section = np.array([place.number for place in places])
    bodies = _bodies(sections)
    c = _table(map(_setting, places)) | _table(_words(layout, places)) | _table(_listing(entries, places))
    c |= {name: column[section] for name, column in bodies.items()}
    is_last = np.append(section[1:] != section[:-1], True)
    own = c["verse"] * is_last
    before = np.cumsum(own) - own
    total = max(own.sum(), 1)
    c |= {"own": own, "before": before, "after": total - before, "position": before / total}
    c["above_in_section"] = np.arange(len(places), dtype=float) - np.searchsorted(section, section)
    c["below_in_section"] = np.searchsorted(section, section, "right") - np.arange(len(places), dtype=float) - 1
    c["section_weight"] = c["weight"] - group_max(c["weight"], section)
    c["section_listed"] = group_max(c["likeness"], section)
    c["section_book"] = group_max(c["is_book"], section)
    c["section_numbered"] = group_max(c["series"], section)
    parent, end = _nesting(c["weight"])
    c["scope"] = np.append(before, total)[end] - before
    c["scope_share"] = c["scope"] / total
    c["children"] = np.bincount(parent + 1, minlength=len(places) + 1)[1:].astype(float)
    style = groups(map(_style, places))
    series = _series(places)
    for name in ("weight", "likeness", "group", "series", "scope_share", "children", "is_book", "aside", "own"):
        c[f"parent_{name}"] = np.append(c[name], -1)[parent]
    for name in ("likeness", "series", "named", "own"):
        c[f"children_{name}"] = group_mean(c[name], parent + 1, len(places) + 1)[1:]
    for name in ("weight", "likeness", "series", "number", "case", "own", "person", "gap", "named", "aside"):
        c[f"last_{name}"], c[f"next_{name}"] = shifted(c[name], 1), shifted(c[name], -1)
    c["heavier_than_last"], c["heavier_than_next"] = c["weight"] - c["last_weight"], c["weight"] - c["next_weight"]
    c["indent_unusual"] = abs(c["indent"] - group_mean(c["indent"], style)[style])
    for kind, group in (("style", style), ("run", series)):
        c[f"{kind}_size"] = np.bincount(group)[group].astype(float)
        c[f"{kind}_cover"] = np.bincount(group, c["scope"])[group] / total
        c[f"{kind}_spread"] = group_max(c["position"], group) + group_max(-c["position"], group)
        c[f"{kind}_even"] = group_mean(abs(c["verse"] - (mean := group_mean(c["verse"], group)[group])), group)[group]
        c[f"{kind}_even"] /= mean + 1
        for name in _SHARED:
            c[f"{kind}_{name}"] = group_mean(c[name], group)[group]
    # Stanzas are alike and single; poems and parts are not.
    c["run_single"] = group_mean((c["stanzas"] == 1).astype(float), series)[series]
    c["run_meter"] = group_mean(np.round(c["meter_change"]), series)[series]
    c["style_meter"] = group_mean(np.round(c["meter_change"]), style)[style]
    c["run_start"] = -group_max(-c["number"], series)
    is_listed = c["likeness"] > 0
    named = [entry for entry in entries if entry.names_something]
    book = {
        "lines": total,
        "prose": bodies["prose"].sum() / total,
        "marked_up": (c["rank"] > 0).sum() / len(places),
        "entries": len(named),
        "found": sum(entry.found for entry in named) / max(len(named), 1),
        "listed": is_listed.sum(),
        "listed_weight": median_low(c["weight"][is_listed].tolist() or [-20]),
        "listed_numbered": (c["series"][is_listed] > 0).sum() / max(is_listed.sum(), 1),
        "runs": len(set(series[c["series"] > 0].tolist())),
        "named": ((c["named"] > 0) & (c["weight"] >= 2) & (c["verse"] > 3) & (c["series"] == 0)).sum(),
        "meters": (np.round(bodies["meter_change"]) * np.minimum(bodies["verse"], 20)).sum()
        / max(np.minimum(bodies["verse"], 20).sum(), 1),
        "cast": _cast(sections),
        "collected": bool(wording.COLLECTED.search(f"{layout.title} {layout.subtitle}")),
        "single": bool(wording.SINGLE.search(f"{layout.title} {layout.subtitle}")),
        "sequence": bool(wording.SEQUENCE.search(f"{layout.title} {layout.subtitle}")),
        "cantos": np.isin(c["series"], (3, 4, 5)).sum() > 1,
        "titled": bool(layout.title),
        "bound": layout.bound,
    }
    c |= {f"book_{name}": np.full(len(places), float(value)) for name, value in book.items()}
    c["above_listed_weight"] = c["weight"] - c["book_listed_weight"]
    return Outline(c, section, style, series, parent)


_SHARED = (
    *("likeness", "verse", "scope", "sonnet", "stanzas", "capitals", "section_listed", "below_in_section"),
    *(
        "above_in_section",
        "repeats",
        "same_form",
        "shared_names",
        "first_line_listed",
        "named",
        "prose",
        "children",
        "opens_in_prose",
    ),
)


def _table(rows: Iterable[dict[str, float]]) -> Columns:
    found = list(rows)
    return dict(zip(found[0], np.array([list(row.values()) for row in found], float).T, strict=True))


def _setting(place: Place) -> dict[str, float]:
    block, heading, section = place.block, place.heading, place.section
    label = heading and heading.label
    rest = section.headings[section.headings.index(heading) + 1 :][:1] if heading else []
    below = rest[0].blocks[0] if rest else section.body[0] if section.body else block
    return {
        "weight": heading.weight if heading else 0,
        "gap": min(block.gap, 6),
        "gap_below": min(below.gap, 6),
        "rank": block.rank,
        "indent": block.indent,
        "outdent": block.indent - below.indent,
        "height": sum(len(block.lines) for block in heading.blocks) if heading else 0,
        "case": _CASES[heading.case] if heading else -1,
        "italic": block.lines[0].lstrip().startswith("_"),
        "linked": block.linked,
        "series": _SERIES.get(label.series, 7 if label.counts_poems else 6) if label else 0,
        "number": label.number if label else 0,
        "named": bool(heading and heading.name),
        "aside": 0 if not block.aside else 1 if block.aside in ("title page", "heading") else 2,
        "is_back_matter": section.announced and block.aside in ("index", "advertisements", "publisher's note"),
        "follows": ("", "apparatus", "contents", "closing words").index(section.follows),
    }


def _words(layout: Layout, places: list[Place]) -> Iterable[dict[str, float]]:
    keys = [key(place.text) for place in places]
    repeats = Counter(keys)
    book = key(layout.title)
    for n, (place, words) in enumerate(zip(places, keys, strict=True)):
        text = place.text or " "
        opening = key(place.section.body[0].lines[0][:80]) if place.section.body else ()
        size = min(len(words), len(book), 4)
        yield {
            "words": len(words),
            "ending": '.,;:!?)]"”—-'.find(text[-1]),
            "opening": "([\"“'‘—-".find(text[0]),
            "lower": text[0].islower(),
            "year": bool(YEAR.search(text)),
            "digits": sum(word.isdigit() for word in words),
            "person": bool(person_in(text.removeprefix("By ").removeprefix("BY "))),
            "is_poet": is_poet(text, layout.author),
            "is_book": size and (words[:size] == book[:size]) + (words == book),
            "repeats": repeats[words] if words else 0,
            "repeats_near": keys[max(0, n - 4) : n + 5].count(words) if words else 0,
            "same_as_last": bool(words) and n > 0 and keys[n - 1] == words,
            "same_as_next": bool(words) and keys[n + 1 : n + 2] == [words],
            "in_opening": len(set(words) & set(opening)) / (len(words) or 1),
            "noted": bool(NOTE_MARK.search(place.block.lines[-1][-8:])),
            **{
                name: bool((pattern.search if name in _ANYWHERE else pattern.match)(text))
                for name, pattern in _WORDINGS.items()
            },
        }


def _listing(entries: list[Entry], places: list[Place]) -> Iterable[dict[str, float]]:
    indents = [entry.indent for entry in entries]
    usual = median_low(indents or [0])
    paged = [entry.paged for entry in entries]
    capitals = [entry.line.isupper() for entry in entries]
    upcoming = [len(entries)]
    for place in reversed(places):
        upcoming.append(place.heading.entry if place.heading and place.heading.entry >= 0 else upcoming[-1])
    share_paged, share_capitals = (sum(flags) / max(len(entries), 1) for flags in (paged, capitals))
    last = -1
    for place, following in zip(places, reversed(upcoming[:-1]), strict=True):
        heading = place.heading
        at = heading.entry if heading else -1
        yield {
            "listed": bool(heading and heading.listed),
            "likeness": heading.likeness if heading else 0,
            "first_line_listed": any(block.opens_poem for block in place.section.body[:1]),
            "entries_between": following - last - 1,
            "entry_indent": indents[at] - usual if at >= 0 else 0,
            "next_entry_indent": indents[at + 1] - indents[at] if 0 <= at < len(entries) - 1 else 0,
            "entry_paged": paged[at] - share_paged if at >= 0 else 0,
            "entry_capitals": capitals[at] - share_capitals if at >= 0 else 0,
        }
        last = max(last, at)


def _bodies(sections: list[Section]) -> Columns:
    """The text under each section's headings, and how it differs from the verse before it."""
    rows: list[dict[str, float]] = []
    width, stanza, names = 0.0, 0, set[str]()
    ending, signed = "", 0
    for section in sections:
        prose = [block for block in section.body if is_prose(block)]
        stanzas = [block for block in section.body if block not in prose[:50] and not is_ornament(block)]
        stanzas = [block for block in stanzas if not is_prose(block)] if len(prose) > 50 else stanzas
        sizes = [len(block.lines) for block in stanzas]
        lines = [line.strip() for block in stanzas[:12] for line in block.lines[:60]]
        sample = " ".join(line[1:] for line in lines)
        own_width, own_stanza = len(sample) / max(len(lines), 1), median_low(sizes or [0])
        own_names = set(_NAME.findall(sample))
        rows.append(
            {
                "verse": sum(sizes),
                "prose": sum(len(line) for block in prose for line in block.lines) // _PROSE_LINE,
                "opens_in_prose": bool(prose) and prose[0] is section.body[0],
                "text_aside": any(block.aside for block in section.body[:1]),
                "stanzas": len(sizes),
                "stanza": own_stanza,
                "sonnet": sum(sizes) == _SONNET,
                "width": own_width,
                "meter_change": abs(own_width - width) if lines and width else 0,
                "same_form": own_stanza == stanza,
                "shared_names": len(own_names & names) / (len(own_names) + 1),
                "capitals": bool(lines and _OPENS_IN_CAPITALS.match(lines[0])),
                "opens_lower": bool(lines) and lines[0][0].islower(),
                "quoted": bool(lines) and lines[0][0] in "\"“'‘_",
                "figures": sum(line[-1].isdigit() or line[0].isdigit() for line in lines) / max(len(lines), 1),
                "title_words": sample.count(" ") and len(re.findall(" [A-Z]", sample)) / sample.count(" "),
                "ending_above": ".!?\"”'’,;:—-".find(ending) if ending else -2,
                "signed_above": signed,
            }
        )
        if len(lines) > 1:
            width, stanza, names = own_width, own_stanza, own_names
        if section.body:
            last = section.body[-1]
            ending = last.lines[-1].rstrip("_ ")[-1:]
            signed = 2 if is_ornament(last) else len(last.lines) == 1 and len(section.body) > 1
    columns = _table(rows)
    for name in ("verse", "prose"):
        columns[f"{name}_above"], columns[f"{name}_below"] = shifted(columns[name], 1), shifted(columns[name], -1)
    return columns


def _cast(sections: list[Section]) -> float:
    """How evenly the commonest names recur, as those of a story's people do."""
    lines = [line for section in sections for block in section.body if not block.aside for line in block.lines]
    step = len(lines) // 8 + 1
    parts = (
        " ".join(line.lstrip()[1:] for line in lines[at : at + min(step, 300)]) for at in range(0, len(lines), step)
    )
    found = Counter(name for part in parts for name in set(_NAME.findall(part)) - {" Love", " Lord", " Heaven"})
    return sum(count > 3 for count in found.values()) / (len(found) + 20)


def _style(place: Place) -> Hashable:
    heading = place.heading
    if not heading:
        return min(place.block.gap, 4), place.block.opens_poem
    series = heading.label and (heading.label.series, bool(heading.name))
    return (
        max(heading.weight, 1.9),
        heading.case == "upper" and not series,
        series,
        place.block.style,
        bool(place.block.aside),
    )


def _series(places: list[Place]) -> Indexes:
    """A number continues the latest run that it can; an unnumbered place is a run of one."""
    runs = list(range(len(places)))
    open_runs: dict[str, list[tuple[int, int]]] = {}
    for n, place in enumerate(places):
        if label := _label(place.heading):
            latest = open_runs.setdefault(label[0], [])
            steps = [(label[1] - number, -at) for at, (number, _) in enumerate(latest) if 0 < label[1] - number < 5]
            if steps and label[1] > 1:
                runs[n] = latest.pop(-min(steps)[1])[1]
            latest[:] = [*latest[-3:], (label[1], runs[n])]
    return groups(runs)


def _label(heading: Heading | None) -> tuple[str, int] | None:
    return (heading.label.series, heading.label.number) if heading and heading.label else None


def _nesting(weights: Column) -> tuple[Indexes, Indexes]:
    """For each place, the last more prominent one, and the next that is as prominent."""
    values = weights.tolist()
    parent, end = [-1] * len(values), [len(values)] * len(values)
    above: list[int] = []
    for n, weight in enumerate(values):
        while above and values[above[-1]] <= weight:
            end[above.pop()] = n
        parent[n] = above[-1] if above else -1
        above.append(n)
    return np.array(parent), np.array(end)


def groups(names: Iterable[Hashable]) -> Indexes:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names])


def group_mean(values: Column, group: Indexes, size: int = 0) -> Column:
    """One value for each group."""
    return np.bincount(group, values, size) / np.maximum(np.bincount(group, minlength=size), 1)


def group_max(values: Column, group: Indexes) -> Column:
    """One value for each member."""
    greatest = np.full(group.max() + 1, -np.inf)
    np.maximum.at(greatest, group, values)
    return greatest[group]


def shifted(values: Column, by: int) -> Column:
    edge: Sequence[float] = [-1] * min(abs(by), len(values))
    return np.concatenate([edge, values[:-by]] if by > 0 else [values[-by:], edge])
