"""Conventions of printing that hold for a whole book, whatever the model makes of each place on its own."""

import numpy as np
from numpy.typing import NDArray

from versehue.ingest.books.split.features import Column, Columns, Indexes, Outline, group_max, group_mean
from versehue.ingest.books.split.model import UNIT

# Chances that decide, and that decide but leave a doubt.
_YES, _NO, _RATHER, _RATHER_NOT = 0.9 * UNIT, 0.1 * UNIT, 0.6 * UNIT, 0.3 * UNIT
_FEWEST = 8
_LONGEST_LYRIC = 70  # lines
_LONGEST_MOTTO = 30
_PART, _BOOK, _CANTO, _FORM = 3, 4, 5, 7  # of the feature "series"
_SENTENCE = 1  # of the feature "case"


class _Verdicts:
    def __init__(self, outline: Outline, chances: Column) -> None:
        self.section, self.chances = outline.section, chances.copy()

    @property
    def opens(self) -> Column:
        """For each place, the chance that a poem starts in its section."""
        return np.bincount(self.section, self.chances).astype(float)[self.section]

    def raise_to(self, chance: float, places: Indexes) -> None:
        self.chances[places] += np.maximum(0, chance - self.opens[places])

    def lower_to(self, chance: float, places: Indexes) -> None:
        inside = np.isin(self.section, self.section[places])
        self.chances[inside] = np.floor(self.chances * np.minimum(1, chance / np.maximum(self.opens, 1)))[inside]


def apply_conventions(outline: Outline, chances: Column) -> Column:
    verdicts = _Verdicts(outline, chances)
    for convention in (
        _titles_alike,
        _first_poem,
        _no_titles,
        _named_parts,
        _unlisted_parts,
        _numbered_poems,
        _numbered_titles,
        _songs_within,
        _voices,
        _headnotes,
        _one_long_poem,
        _untitled_poems,
        _title_pages,
    ):
        convention(outline, verdicts)
    return verdicts.chances


def _is_name(c: Columns) -> NDArray[np.bool_]:
    is_name: NDArray[np.bool_] = (c["named"] > 0) & (c["series"] == 0)
    return is_name


def _titles_alike(outline: Outline, verdicts: _Verdicts) -> None:
    """Names that are set alike over verse are titles if most of them are, unless the contents have no room for one."""
    c = outline.columns
    heads_parts = (c["next_weight"] < c["weight"]) & (c["group"] == 0)
    plain = _is_name(c) & ((c["below_in_section"] == 0) | heads_parts) & (c["verse"] > 3)
    plain &= (c["aside"] == 0) & (c["repeats_near"] == 1) & (c["inner"] == 0)
    plain &= (c["section_listed"] > 0) | (c["book_entries"] == 0) | (c["entries_between"] == 1)
    kind, opens = (outline.style + 1) * plain, verdicts.opens
    is_usual = (group_mean((opens >= UNIT / 2).astype(float), kind) >= 0.5) & (np.bincount(kind) > 2)
    alike = np.flatnonzero(plain & is_usual[kind] & (opens >= UNIT / 5))
    verdicts.raise_to(_RATHER, alike[np.unique(outline.section[alike], return_index=True)[1]])


def _first_poem(outline: Outline, verdicts: _Verdicts) -> None:
    """Verse under a dedication, or under a name in the titles' lettering, is no part of the title page."""
    c, opens = outline.columns, verdicts.opens
    titles = np.flatnonzero(_is_name(c) & (verdicts.chances >= UNIT / 2))
    if len(titles) > 2:
        is_alike = (c["case"] == np.median(c["case"][titles])) & (c["weight"] >= np.median(c["weight"][titles]))
        is_alike &= (c["aside"] == 0) & (c["is_book"] == 0) & (c["book_entries"] == 0)
        is_poem = _is_name(c) & (c["own"] > 5) & (c["prose"] == 0) & (is_alike | (c["dedication"] > 0))
        verdicts.raise_to(_RATHER, np.flatnonzero((is_poem & (opens >= _NO))[: titles[0]]))


def _no_titles(outline: Outline, verdicts: _Verdicts) -> None:
    """No poem starts at a preface in prose, a summary, a space within a canto, an index or a stage direction."""
    c = outline.columns
    verdicts.chances[(c["aside"] == 2) & (c["verse"] < 4) & (c["prose"] > 0) & (c["below_in_section"] == 0)] = 0
    is_summary = (c["repeats"] > 2) & (c["verse"] == 0) & (c["prose"] > 0) & (c["book_prose"] < 1) & (c["named"] > 0)
    is_summary &= group_max(verdicts.chances * _is_name(c) * (c["repeats"] == 1), outline.section) < _RATHER
    verdicts.lower_to(_NO, np.flatnonzero(is_summary & (c["above_in_section"] > 0) & (c["common_title"] == 0)))
    in_canto = np.isin(c["parent_series"], (_BOOK, _CANTO)) & (c["weight"] == 0) & (c["first_line_listed"] == 0)
    verdicts.chances[in_canto] = np.minimum(verdicts.chances[in_canto], _NO)
    verdicts.chances[c["is_back_matter"] + c["entrance"] * (1 - c["listed"]) > 0] = 0


def _named_parts(outline: Outline, verdicts: _Verdicts) -> None:
    """A few lesser names that begin right under a title are its parts, if titles like it have their own verse."""
    c, parent = outline.columns, outline.parent
    is_title = _is_name(c) & (c["own"] > 3) & (verdicts.chances >= _RATHER)
    have_verse = np.bincount(outline.style, is_title)[outline.style]
    holds = _is_name(c) & (have_verse > 2) & (c["below_in_section"] > 0) & (c["group"] == 0) & (c["children"] < _FEWEST)
    holds &= (c["next_named"] > 0) & (c["next_weight"] >= 2) & (c["heavier_than_next"] > 0) & (c["is_book"] == 0)
    is_like_first = outline.style == np.append(outline.style, -1)[parent + 1]
    are_parts = np.append(holds, False)[parent] & is_like_first & (c["listed"] + c["likeness"] == 0)
    later = np.flatnonzero(are_parts & (outline.section != outline.section[parent]) & (have_verse < have_verse[parent]))
    verdicts.lower_to(_RATHER_NOT, later)
    verdicts.chances[np.unique(parent[later]) + 1] = 0
    verdicts.raise_to(_RATHER, np.unique(parent[later]))


def _unlisted_parts(outline: Outline, verdicts: _Verdicts) -> None:
    """Contents that are true to the body leave out no more than a title or two. Many more are parts."""
    c = outline.columns
    chosen = _is_name(c) & (verdicts.opens >= UNIT / 2) & (c["below_in_section"] == 0)
    is_listed = np.bincount(outline.section, c["listed"] + c["likeness"])[outline.section] > 0
    if c["book_found"][0] > 0.9 and 0.55 <= (chosen & is_listed).sum() / max(chosen.sum(), 1) < 0.8:
        listed = np.flatnonzero(is_listed)
        unlisted = np.flatnonzero(_is_name(c) & ~is_listed)
        if len(listed) > 2 and len(listed) >= c["book_entries"][0] / 2:
            verdicts.lower_to(_NO, unlisted[(unlisted > listed[0]) & (unlisted < listed[-1])])


def _runs(outline: Outline, series: tuple[int, ...]) -> list[tuple[Indexes, Column]]:
    """The places of each run of numbers, and the lines from each to the next."""
    c = outline.columns
    members = np.flatnonzero(np.isin(c["series"], series) & (c["run_size"] > 2) & (c["aside"] < 2))
    members = members[np.argsort(outline.series[members], kind="stable")]
    runs = np.split(members, np.flatnonzero(np.diff(outline.series[members])) + 1) if len(members) else []
    ends = np.append(c["before"][1:], c["book_lines"][0])
    lasts = np.searchsorted(outline.section, outline.section, "right") - 1
    return [
        (run, np.diff(c["before"][run], append=max(c["before"][run[-1]] + c["scope"][run[-1]], ends[lasts[run[-1]]])))
        for run in runs
    ]


def _numbered_poems(outline: Outline, verdicts: _Verdicts) -> None:
    """Numbers count poems where they pass through titles, have their first lines listed, or fill the book."""
    c = outline.columns
    titles = np.unique(
        outline.section[_is_name(c) & (c["weight"] >= 2) & (c["repeats"] == 1) & (verdicts.opens >= _RATHER)]
    )
    restarts = np.unique(outline.section[c["number"] == 1])
    titles, lyrics = np.setdiff1d(titles, restarts), []
    for run, sizes in _runs(outline, (1, 2)):
        first, last = outline.section[run[[0, -1]]]
        are_sonnets = c["run_sonnet"][run[0]] > 0.7
        are_stanzas = c["run_single"][run[0]] > 0.7 and c["run_even"][run[0]] < 0.2 and not are_sonnets
        are_lyrics = len(run) >= _FEWEST and np.median(sizes) <= _LONGEST_LYRIC and not are_stanzas
        passes_titles = np.searchsorted(titles, last) - np.searchsorted(titles, first, "right") >= max(2, len(run) / 15)
        passes_titles &= sizes.max() < 10 * np.median(sizes)
        if (are_lyrics and passes_titles) or c["run_first_line_listed"][run[0]] > 0.6:
            _count_poems(outline, verdicts, run)
        elif are_lyrics and (are_sonnets or (c["run_even"][run[0]] > 0.05 and not c["book_single"][0])):
            lyrics.append((run, sizes.sum()))
    for run, _ in _runs(outline, (_FORM,)):
        if c["run_likeness"][run[0]] > 80:  # "Sonnet IV", listed on its own
            verdicts.raise_to(_RATHER, run)
    fill_the_book = sum(lines for _, lines in lyrics) > 0.8 * c["book_lines"][0]
    if (
        fill_the_book
        and c["book_bound"][0]
        and not c["book_cantos"][0]
        and sum(len(run) for run, _ in lyrics) >= 4 * (len(titles) + len(restarts))
    ):
        for run, _ in lyrics:
            _count_poems(outline, verdicts, run)


def _count_poems(outline: Outline, verdicts: _Verdicts, run: Indexes) -> None:
    """What stands over such a number names a group."""
    for above in (1, 2, 3):
        verdicts.chances[run[outline.columns["above_in_section"][run] >= above] - above] = 0
    verdicts.raise_to(_YES, run)


def _numbered_titles(outline: Outline, verdicts: _Verdicts) -> None:
    """In a collection, listed names with numbers are all poems if the first is one, or if they are long."""
    c = outline.columns
    for run, sizes in _runs(outline, (1, 2)) if c["book_collected"][0] or c["book_meters"][0] > 2 else ():
        names = run + ((c["named"][run] == 0) & (c["below_in_section"][run] > 0))
        is_listed = (c["named"][names] > 0) & (c["listed"][names] + c["likeness"][names] > 0)
        over_first = (outline.section == outline.section[run[0]]) & (np.arange(len(outline.section)) < run[0])
        is_first_a_poem = verdicts.chances[names[0]] >= max(UNIT / 2, verdicts.chances[over_first].sum())
        are_long = np.median(sizes) > _LONGEST_LYRIC and len(run) > 3 and sizes.sum() < 0.9 * c["book_lines"][0]
        if is_listed.mean() > 0.8 and (is_first_a_poem or (are_long and c["book_collected"][0])):
            verdicts.chances[over_first] = 0
            verdicts.raise_to(_RATHER, names)


def _songs_within(outline: Outline, verdicts: _Verdicts) -> None:
    """What stands between two long parts of one poem, under a lesser heading than theirs, is in that poem."""
    c = outline.columns
    for run, sizes in _runs(outline, (1, 2, _PART, _BOOK, _CANTO)):
        if np.median(sizes) > _LONGEST_LYRIC and (verdicts.opens[run[1:]] < UNIT / 2).all():
            between = np.arange(run[0], run[-1])
            is_lesser = group_max(c["weight"], outline.section)[between] < np.median(c["weight"][run])
            verdicts.lower_to(_RATHER_NOT, between[is_lesser & (outline.section[between] > outline.section[run[0]])])


def _voices(outline: Outline, verdicts: _Verdicts) -> None:
    """Speakers who take turns may be set like titles, but the contents do not list them."""
    c = outline.columns
    if c["book_entries"][0] > _FEWEST and c["book_found"][0] > 0.8:
        is_listed = np.bincount(outline.section, c["listed"] + c["likeness"])[outline.section] > 0
        speaks = (c["repeats_near"] > 1) & (c["repeats"] > 2) & (c["common_title"] == 0) & (c["words"] < 3)
        is_first = _is_name(c) & (c["above_in_section"] == 0)
        verdicts.lower_to(
            _RATHER_NOT, np.flatnonzero(is_first & ~is_listed & (speaks | (c["inner"] * (c["repeats"] > 1) > 0)))
        )


def _headnotes(outline: Outline, verdicts: _Verdicts) -> None:
    """In a book of verse, the stanzas after a title and its note in prose are that title's poem."""
    c = outline.columns
    is_title = _is_name(c) & (c["verse"] == 0) & (c["prose"] > 0) & (c["prose"] < _LONGEST_MOTTO) & (c["aside"] == 0)
    noted = outline.section[is_title & (verdicts.chances >= _RATHER) & (c["group"] + c["is_book"] == 0)]
    verdicts.lower_to(_NO, np.flatnonzero(np.isin(outline.section, noted + 1) & (c["weight"] == 0) & (c["own"] > 3)))


def _one_long_poem(outline: Outline, verdicts: _Verdicts) -> None:
    """Cantos, or long numbered parts under a title that promises no collection, fill the book."""
    c = outline.columns
    is_collection = c["book_collected"][0] and (c["book_entries"][0] or c["book_meters"][0] > 2)
    for run, sizes in _runs(outline, (1, 2, _CANTO)):
        are_cantos = c["series"][run[0]] == _CANTO
        if sizes.sum() < 0.9 * c["book_lines"][0] or not c["book_titled"][0]:
            continue
        holds_titles = (_is_name(c) & (verdicts.chances >= _YES))[run[0] : run[-1]].sum() > len(run)
        if holds_titles and not are_cantos:
            continue
        if are_cantos or (np.median(sizes) > _LONGEST_LYRIC and not is_collection and not c["is_book"][run[1] :].any()):
            later = np.arange(run[0] + c["below_in_section"][run[0]] + 1, run[-1] + 1, dtype=np.intp)
            verdicts.lower_to(_NO if are_cantos else _RATHER_NOT, later)
            verdicts.chances[run[0] + 1 : later[0] if len(later) else run[0]] = 0
            if verdicts.opens[: run[0]].max(initial=0) < UNIT / 2:
                verdicts.raise_to(_YES, run[:1])


def _untitled_poems(outline: Outline, verdicts: _Verdicts) -> None:
    """A book with no headings parts its poems by wider spaces or by ornaments."""
    c = outline.columns
    is_verse = (c["own"] > 1) & (c["text_aside"] == 0)
    breaks = np.flatnonzero(is_verse & (c["weight"] == 0))
    is_bare = len(breaks) >= _FEWEST and (is_verse & (c["weight"] > 0)).sum() < 2
    if is_bare and c["book_bound"][0] and c["book_collected"][0] and np.median(c["own"][breaks]) <= _LONGEST_LYRIC:
        verdicts.raise_to(_YES, np.flatnonzero(is_verse & (c["below_in_section"] == 0)))


def _title_pages(outline: Outline, verdicts: _Verdicts) -> None:
    """A title that comes again at once stood over a motto. Beside a book's one long poem, others must be sure."""
    c = outline.columns
    opens = verdicts.opens
    chosen = np.flatnonzero((opens >= UNIT / 2) & (verdicts.chances == group_max(verdicts.chances, outline.section)))
    if len(chosen) < 2:
        return
    sizes = np.diff(c["before"][chosen], append=c["book_lines"][0])
    is_book = c["is_book"][chosen] > 0
    verdicts.lower_to(_NO, chosen[:-1][is_book[:-1] & is_book[1:] & (sizes[:-1] < _LONGEST_MOTTO)])
    is_twice = (c["same_as_next"][chosen] > 0) & (c["repeats"][chosen] == 2) & (c["common_title"][chosen] == 0)
    verdicts.lower_to(_RATHER_NOT, chosen[:-1][is_twice[:-1] & (sizes[:-1] < np.minimum(_FEWEST, sizes[1:] / 4))])
    if is_book.any() and not c["book_collected"][0] and not c["book_entries"][0]:
        # The pictures of an illustrated poem have its lines for captions.
        are_lines = (c["case"][chosen] == _SENTENCE) & (c["words"][chosen] > 3) & (c["series"][chosen] == 0) & ~is_book
        if are_lines.sum() >= 0.7 * (~is_book).sum():
            verdicts.lower_to(_RATHER_NOT, chosen[are_lines])
    is_one = sizes.max() > max(0.85 * sizes.sum(), 3 * _LONGEST_LYRIC)
    if is_one and c["book_titled"][0] and not c["book_collected"][0]:
        are_lesser = (c["weight"][chosen] < c["weight"][chosen[sizes.argmax()]]) & (chosen > chosen[0]) & ~is_book
        verdicts.lower_to(_RATHER_NOT, chosen[are_lesser & (opens[chosen] < 0.8 * UNIT)])
