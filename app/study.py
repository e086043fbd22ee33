"""`Study`, the Python API. It joins the functions of analysis/, ingest/ and graph/, which do the work."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

import pandas as pd

from versehue.analysis import (
    along,
    amounts,
    clusters,
    communities,
    comparison,
    concordance,
    contents,
    epithets,
    passages,
    ranks,
    saved_groups,
    search,
    similarity,
    spanning_tree,
    sweep,
    timeline,
    tints,
    topics,
)
from versehue.analysis import reference as reference_files
from versehue.analysis.comparison import Comparison, Question
from versehue.analysis.sides import Sides
from versehue.app import close_reading, color_requests, references, stages
from versehue.app.close_reading import Names, wanted
from versehue.app.references import Period
from versehue.files import read_text, replacing
from versehue.graph import journal, named_queries, own_cypher, word_nodes
from versehue.graph.connection import Graph, Transaction
from versehue.graph.selection import authors
from versehue.graph.transactions import Transactions
from versehue.ingest import word_colors
from versehue.lexicon.catalog import open_lexicon
from versehue.progress import checkpoint
from versehue.scope import DEFAULT_REFERENCE, EVERYTHING, STUDY_LENS, Lens, Measure, Normalizer, Selection
from versehue.settings import PAPER_THRESHOLDS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from versehue.ingest.books.reading import Failure, Reading
    from versehue.ingest.plan import Plan
    from versehue.ingest.summary import Summary
    from versehue.records import Book

P = ParamSpec("P")
T = TypeVar("T")


class Study:
    """The books in one Neo4j database, and all that can be asked of them. Get one with `versehue.open()`."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self._remarks = graph, stages.Remarks()
        self._transactions = Transactions(graph, word_colors.look_up, stages.settle, stages.finish)

    @classmethod
    def open(cls) -> Self:
        return cls(Graph())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.graph.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Calls inside this block see one state of the study; other commands' changes wait until it ends."""
        with self._transactions.locked():
            yield

    def together(self, questions: Callable[[], T]) -> T:
        """What `questions` gives, from one state of the study. It holds up nobody, and may be called twice."""
        return self._ask(lambda _: questions())

    def _ask(self, question: Callable[Concatenate[Transaction, P], T], *args: P.args, **more: P.kwargs) -> T:
        checkpoint()
        return self._transactions.ask(lambda tx: question(self._remarks.on(tx), *args, **more))

    def _change(self, change: Callable[Concatenate[Transaction, P], T], *args: P.args, **more: P.kwargs) -> T:
        with self._transactions.change() as tx:
            return change(tx, *args, **more)

    # Keeping the study

    def ingest(self, *paths: str | Path, **options: Any) -> Summary:
        """Read files and folders as `versehue ingest poems` does, with options such as `author="..."`.

        The good files are loaded before a bad one raises its error.
        """
        from versehue.ingest import changes

        books, failures = changes.read(paths, options)
        summary = self.add_books([*books, *failures])
        changes.raise_any(failures)
        return summary

    def add_books(self, books: Iterable[Book | Reading | Failure], demo: bool = False) -> Summary:
        """Load books, all or none. What is there already is corrected, and a failed file's poems are kept."""
        from versehue.ingest import changes

        return changes.ingest(self._transactions, *changes.sort_outcomes(books), demo)

    def plan(self, *sources: str | Path | Book | Reading | Failure, **options: Any) -> Plan:
        """What ingesting these files or books would do: the works `added`, `changed`, `moved` and `removed`."""
        from versehue.ingest import changes

        return self._ask(changes.plan, *changes.read(sources, options))

    def remove(self, selection: Selection) -> pd.DataFrame:
        """Delete the selected works, and give them. `Selection()` is every work; an empty list in it is none."""
        from versehue.ingest import changes

        return contents.works_frame(self._change(changes.remove, selection))

    def undo(self) -> pd.DataFrame:
        """Take back the last ingest or removal, and give the works that this `removed`, `restored` or `reverted`."""
        from versehue.ingest.undo import undo

        return self._change(undo)

    def use_lexicon(self, name: str) -> None:
        """Give every word its colors from this lexicon, and project and rank again."""
        from versehue.ingest import refresh

        self._change(refresh.use_lexicon, name.lower(), open_lexicon(name))

    def use_lens(self, lens: Lens) -> None:
        """Make these settings the study's own, which HAS_COLOR and the stored ranks follow."""
        from versehue.ingest import refresh

        self._change(refresh.use_lens, lens)

    def use_overrides(self, path: str | Path | None) -> None:
        """Apply your own colors, stopwords, spellings and corrections, in place of any before. None drops them."""
        from versehue.ingest import refresh

        self._change(refresh.use_overrides, read_text(Path(path)) if path else "", str(path))

    def correct_word(self, word: str, rule: str) -> None:
        """Give a word, or a sense such as "bear (animal)", a rule in the overrides: "none", "green", "symbolic"."""
        from versehue.ingest import amendments

        self._change(amendments.correct_word, word, rule)

    def correct_place(self, poem: str, start: int, rule: str) -> None:
        """As `correct_word`, for the one word that begins at `start` in a poem's text."""
        from versehue.ingest import amendments

        self._change(amendments.correct_place, poem, start, rule)

    def corrections(self) -> pd.DataFrame:
        """Each `rule` of the overrides. One for an occurrence says where that is, and whether it still `applies`."""
        from versehue.ingest import amendments

        return self._ask(amendments.rules)

    def withdraw(self, rule: str) -> None:
        """Take one `rule` that `corrections` lists out of the overrides."""
        from versehue.ingest import amendments

        self._change(amendments.withdraw, rule)

    def save_group(self, name: str, *members: str | Selection, replace: bool = False) -> None:
        """Name a group, or add to one. A member is a poet, a book, years or a filter, as in `compare`."""
        self._change(saved_groups.save, name, members, replace)

    def delete_group(self, name: str) -> None:
        """Its poems stay."""
        self._change(saved_groups.delete, name)

    def add_metadata(self, path: str | Path, of: str | None = None) -> list[str]:
        """Take the columns of a table whose rows are each `of` a "poet", a "book" or a "poem"; gives notes."""
        from versehue.ingest import metadata

        return self._change(metadata.add, Path(path), of)

    def remove_metadata(self, column: str) -> None:
        from versehue.ingest import metadata

        self._change(metadata.remove, column)

    def merge_poets(self, spelling: str, into: str) -> list[str]:
        """Make two names one poet's, now and in later ingests; gives notes."""
        from versehue.ingest import merges

        return self._change(merges.merge, spelling, into)

    def unmerge_poet(self, spelling: str) -> list[str]:
        from versehue.ingest import merges

        return self._change(merges.unmerge, spelling)

    def backup(self, path: str | Path) -> int:
        """Write the whole study to one file, with all that you have added to it; gives the number of poems."""
        from versehue.ingest.backup.saving import save

        with replacing(Path(path)) as scratch:
            return self._ask(save, scratch)

    def restore(self, path: str | Path, replace: bool = False) -> list[str]:
        """Make this study the one in a backup; gives notes on what was done.

        A study that holds the user's own work is refused, unless `replace`; then it is backed up first.
        """
        from versehue.ingest.backup.restoring import restore

        with self._transactions.change(is_settled=False) as tx:
            return restore(tx, Path(path), replace, ranks.store)

    def abandon_restore(self) -> None:
        """Delete what an unfinished restore has loaded, leaving an empty study."""
        from versehue.ingest.backup.restoring import abandon

        with self._transactions.change(is_settled=False) as tx:
            abandon(tx)

    # What it holds

    def settings(self) -> dict[str, Any]:
        """What every result depends on besides the books: the lexicon, the lens, the overrides."""
        return self._ask(lambda tx: tx.state.settings())

    def revision(self) -> str:
        """A mark that is new after every change."""
        return self._ask(lambda tx: tx.state.revision)

    def last_change(self) -> str | None:
        """What `undo` would take back."""
        return self._ask(lambda tx: next((str(part["label"]) for part in journal.read(tx, journal.last(tx))), None))

    def colors(self) -> dict[str, str]:
        """The active lexicon's colors, each with its hex value."""
        return self._ask(word_nodes.colors)

    def lexicon_colors(self) -> dict[str, str]:
        """As `colors`, but an empty study gives those of the lexicon that it will take."""
        return self._ask(lambda tx: word_nodes.colors(tx) or word_colors.vocabulary(tx.state).lexicon.colors)

    def authors(self, *asked: str) -> list[str]:
        """The full names of the poets asked for (a surname will do), or of all."""
        return self._ask(authors, asked)

    def works(self, selection: Selection = EVERYTHING, repeats: bool = True) -> pd.DataFrame:
        """The poems, with their metadata. `repeats` holds the id of an earlier printing of the same poem."""
        return self._ask(contents.works, selection, repeats)

    def books(self) -> pd.DataFrame:
        """Each book's `id`, which `Selection(collection=)` takes, its `title`, `author`, `label` and `poems`."""
        return self._ask(contents.books)

    def columns(self, limit: int = 50) -> dict[str, list[str]]:
        """The columns of metadata that a filter can name, each with some of its values."""
        return self._ask(contents.filter_values, limit)

    def groups(self) -> pd.DataFrame:
        """Each saved `group`, its `members`, and how many `poems` and `poets` it has now."""
        return self._ask(saved_groups.listed)

    def metadata(self) -> pd.DataFrame:
        """Each `column` that you added, what it is `of`, and how many `values` it has."""
        from versehue.ingest import metadata

        return self._ask(metadata.listed)

    def spellings(self) -> pd.DataFrame:
        """Each `spelling` that is "merged" into a `poet`, and each pair of names that are "alike"."""
        from versehue.ingest import merges

        return self._ask(merges.spellings)

    def weights(self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS) -> pd.DataFrame:
        """The projection: work ids by colors, in the order of `works(repeats=False)`."""
        return self._ask(contents.weights, selection, lens)

    def counts(self, selection: Selection = EVERYTHING) -> dict[str, dict[str, int]]:
        """How often each work has each lemma, by id."""
        return self._ask(contents.counts, selection)

    def vocabulary(self, selection: Selection = EVERYTHING) -> pd.DataFrame:
        """Each `lemma`, commonest first, with its `frequency`, its `works` and the lexicon's `evidence` if any."""
        return self._ask(contents.vocabulary, selection)

    def contributions(
        self, selection: Selection, colors: list[str] | None = None, lens: Lens = STUDY_LENS
    ) -> pd.DataFrame:
        """Why works have their colors: each word's `weight`, which is `frequency` x `z`, largest first."""
        return self._ask(contents.contributions, selection, colors, lens)

    def color_words(
        self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, limit: int = 10
    ) -> pd.DataFrame:
        """For each color, the words that give the selected poems most of it. `weight` is `frequency` x `z`."""
        return self._ask(contents.color_words, selection, lens, limit)

    # Colors, poems and words

    def poems(
        self,
        color: str | Sequence[str],
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        without: str | Sequence[str] = (),
        limit: int = 10,
    ) -> pd.DataFrame:
        """The poems with most of a color for their length, with the `words` that earn each `score`.

        A color is one of the lexicon's, a word such as "sable", a hex value or a phrase. With several, a
        poem needs them all. The scores of the colors `without` are taken off.
        """
        return self._ask(lambda tx: search.poems(tx, *color_requests.read(tx, color, without), selection, lens, limit))

    def mixture(self, color: str | Sequence[str]) -> dict[str, float]:
        """The lexicon's colors, with their shares, that `poems` looks for when asked for this."""
        return self._ask(color_requests.read, color, ())[0]

    def shade(self, color: str) -> str:
        """The hex value of one of the lexicon's colors, of a hex value in any spelling, or of a phrase."""
        return self._ask(color_requests.shade, color)

    def poem(self, name: str, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS) -> tints.TintedPoem:
        """A poem by its id or title, with each colored word located in its original text."""
        return self._ask(tints.poem, name, selection, lens)

    def tint(self, text: str, lens: Lens = STUDY_LENS) -> tints.TintedPoem:
        """What `poem` would give for this text, which is not stored."""
        return self._ask(close_reading.tint, text, lens)

    def along(
        self, poem: str | None = None, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS
    ) -> pd.DataFrame:
        """The `weight` that each line of a poem gives each color, and its `words`. A line without color has one row.

        For a book, named or selected: the `count` and `rate` of each color in each poem or chapter, in order.
        """
        return self._ask(along.along, poem, selection, lens)

    def lines(
        self,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        color: Names = None,
        word: Names = None,
        thing: Names = None,
        sort: str = "poem",
        limit: int | None = None,
        offset: int = 0,
    ) -> pd.DataFrame:
        """A row for each occurrence of a `color`, a `word`, or a color word said of a `thing`; or of any color.

        `sort` by poem, year, word, left, right, thing, color or z. `attrs["total"]` counts the rows without a `limit`.
        """
        return self._ask(
            lambda tx: concordance.lines(tx, wanted(tx, color, word, thing), selection, lens, sort, limit, offset)
        )

    def colored_passages(
        self,
        color: Names = None,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        word: Names = None,
        length: int = 40,
        limit: int = 10,
    ) -> pd.DataFrame:
        """The stretches of `length` content words with most of a color, from `line` to `last_line`."""
        return self._ask(
            lambda tx: passages.most_colored(tx, wanted(tx, color, word, None), selection, lens, length, limit)
        )

    def epithets(
        self,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        color: Names = None,
        word: Names = None,
        thing: Names = None,
        by: str | None = None,
    ) -> pd.DataFrame:
        """How often each color `word` is said of each `thing`, commonest first. The `word` asked for may be either."""
        return self._ask(lambda tx: epithets.listed(tx, wanted(tx, color, word, thing), selection, lens, by))

    def similar(
        self, poem: str, among: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, limit: int = 10
    ) -> pd.DataFrame:
        """The poems whose palettes are most like that of `poem`, an id or a title.

        `similarity` is the part that two palettes have in common, from 0 to 1, and `colors` its largest pieces.
        """
        return self._ask(similarity.similar, poem, among, lens, limit)

    def palette(
        self,
        selection: Selection,
        lens: Lens = STUDY_LENS,
        *,
        size: int = 5,
        own_words: bool = False,
        seed: int = 0,
        including: Sequence[str] = (),
    ) -> pd.DataFrame:
        """The heaviest shades of a poem or a poet, each with an invented name, from the poet's `own_words` if asked."""
        return self._ask(close_reading.palette, selection, lens, size, own_words, seed, including)

    def word(self, word: str, every_sense: bool = False) -> pd.DataFrame:
        """A word's colors under the study's lexicon, strongest first, as `versehue word` gives them.

        It has no rows if the lexicon lacks the word, and `attrs["notes"]` then says why.
        """
        return self._ask(close_reading.word, word, every_sense)

    def uses(self, word: str, limit: int = 10, selection: Selection = EVERYTHING) -> pd.DataFrame:
        """The poems that use a word most often, each with the `line` and `text` of its first use.

        `attrs["poems"]` and `attrs["uses"]` count them all.
        """
        return self._ask(close_reading.uses, word, limit, selection)

    def passages(self, lemmas: Mapping[str, Sequence[str]], lens: Lens | None = None) -> dict[str, passages.Passage]:
        """For each work id, the first line with the first of its lemmas, and all of them marked in it.

        With a `lens`, only senses that count through it are marked. A work without text has none.
        """
        return self._ask(passages.passages, lemmas, lens)

    def measure(self, picture: bytes) -> pd.DataFrame:
        """The `ratio` of each basic color in a picture file's bytes, largest first, with its `z` among photographs."""
        from versehue.ingest.images.measure import measure_picture

        return pd.DataFrame(measure_picture(picture).rows).sort_values("ratio", ascending=False, ignore_index=True)

    # Findings

    def signature(
        self,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        by: str = "author",
        reference: str = DEFAULT_REFERENCE,
        period: Period = None,
    ) -> pd.DataFrame:
        """Each color's `rate` over what is `typical` of a reference's other poets: a `ratio`, from `low` to `high`.

        The `reference` "study" is the study's own poets. `period` narrows a reference to some years.
        """
        return self._ask(references.signature_of, selection, lens, by, reference, period)

    def references(self) -> pd.DataFrame:
        """The one that ships, and your own."""
        return reference_files.listed()

    def make_reference(self, name: str, selection: Selection = EVERYTHING, overwrite: bool = False) -> pd.DataFrame:
        """Save the selected poems' word counts as a reference for any study; gives its poets."""
        path = reference_files.own_path(name)
        reference_files.check_free(path, overwrite)
        return self._ask(reference_files.make, selection, path).who()

    def amount(self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, by: str = "author") -> pd.DataFrame:
        """The `count` of colored words, in `all` and under each one's strongest color, and their `rate` in 1,000."""
        return self._ask(amounts.by_group, selection, lens, Measure.AMOUNT, by)

    def tone(self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, by: str = "author") -> pd.DataFrame:
        """The mean lightness, saturation and warmth of the colored words."""
        return self._ask(amounts.by_group, selection, lens, Measure.TONE, by)

    def rank(
        self,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        thresholds: Sequence[float] = (),
        normalizer: str = Normalizer.BIRANK,
        by: str = "author",
        of_works: bool = False,
        priors: Mapping[str, float] | None = None,
        kinds: bool = False,
    ) -> pd.DataFrame:
        """BiRank of the colors (or works) of each poet, or of each group `by` another column.

        `typical` is the mean share among the poets of the reference that ships.
        `priors` gives some colors or work ids another prior than 1. `kinds` adds the part of the weight that
        explicit, seen and symbolic words give.
        """
        choices = {"thresholds": thresholds, "by": by, "of_works": of_works, "priors": priors or {}, "kinds": kinds}
        return self._ask(references.rank, selection, lens, normalizer=Normalizer(normalizer), **choices)

    def sweep(
        self,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        thresholds: Sequence[float] = PAPER_THRESHOLDS,
        normalizer: str = Normalizer.BIRANK,
        by: str = "author",
        resamples: int = 1000,
        seed: int = 0,
    ) -> pd.DataFrame:
        """The paper's Table 5: `rank` at each threshold, with the 95% bootstrap interval of each `share`."""
        return self._ask(sweep.sweep, selection, lens, thresholds, Normalizer(normalizer), by, resamples, seed)

    def compare(
        self,
        a: str | Selection,
        b: str | Selection,
        within: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        measure: str = Measure.SHARE,
        unit: str | None = None,
        permutations: int = 10_000,
        seed: int = 0,
    ) -> pd.DataFrame:
        """Each color's share of the weight in A, less that in B, with a 95% interval, p-values, and if it `holds`.

        The `measure` may be "amount" or "tone". A group is a saved one, a poet, a book, "1910-1919", "form=sonnet",
        "rest" or a `Selection`. Groups of several poets are tested by poet, unless the `unit` is "poem". What a
        reader must know before quoting the result is in the frame's `attrs["notes"]`, and by color in `caution`.
        """
        return self._ask(Comparison.of, Question(a, b, within, lens, measure, unit, permutations, seed)).table()

    def holds(
        self,
        a: str | Selection,
        b: str | Selection,
        within: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        **choices: Any,
    ) -> pd.DataFrame:
        """The `outcome` of each `check` of each clear difference. `choices` are those of `compare`."""
        return self._ask(Comparison.of, Question(a, b, within, lens, **choices)).holds()

    def compare_epithets(
        self,
        a: str | Selection,
        b: str | Selection,
        within: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        color: Names = None,
        word: Names = None,
        thing: Names = None,
        **choices: Any,
    ) -> pd.DataFrame:
        """Epithets in 1,000 content words of A and of B: `all` together, and each. `choices` are those of `compare`."""
        asked = Question(a, b, within, lens, **choices)
        return self._ask(lambda tx: epithets.compared(tx, wanted(tx, color, word, thing), asked))

    def sides(
        self, a: str | Selection, b: str | Selection, within: Selection = EVERYTHING
    ) -> tuple[Selection, Selection]:
        """The very poems that `compare` takes for two groups."""
        return self._ask(Sides.of, a, b, within).selections()

    def drivers(
        self,
        a: str | Selection,
        b: str | Selection,
        within: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        measure: str = Measure.SHARE,
        limit: int = 10,
    ) -> pd.DataFrame:
        """For each color, the words and poems that give most of its lead to the group that has more of it.

        The `contribution` of all words, or of all poems of both groups, would add up to the difference.
        """
        return self._ask(comparison.drivers, Question(a, b, within, lens, measure), limit)

    def spanning_tree(
        self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, normalizer: str = Normalizer.BIRANK
    ) -> pd.DataFrame:
        """The paper's Figure 6: the edges of the selected poems' maximum spanning tree, heaviest first.

        A poem's first row is its strongest color; any further row joins two colors through it.
        """
        return self._ask(spanning_tree.edges, selection, lens, Normalizer(normalizer))

    def timeline(
        self,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        measure: str = Measure.SHARE,
        step: int | None = None,
        resamples: int = 1000,
        seed: int = 0,
    ) -> pd.DataFrame:
        """Each color's share of the weight, or another `measure`, in each period of `step` years, with intervals."""
        return self._ask(timeline.timeline, selection, lens, Measure(measure), step, resamples, seed)

    def communities(
        self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, resolution: float = 1.0, seed: int = 0
    ) -> pd.DataFrame:
        """Groups of poems, words and colors, by Leiden, largest first. A higher `resolution` gives more."""
        return self._ask(communities.communities, selection, lens, resolution, seed)

    def topics(
        self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, count: int | None = None, seed: int = 0
    ) -> pd.DataFrame:
        """Topics, largest first, with the `colors` that each has more of than the others do.

        `size` is how many poems' worth of text a topic holds. There are 10 unless the poems are few.
        """
        return self._ask(topics.topics, selection, lens, count, seed)

    def members(self, of: str = "communities") -> pd.DataFrame:
        """Every color, word and poem of the "communities" or "topics" that were found last, with its `weight`."""
        return self._ask(clusters.members, of)

    # Figures and files

    def figure(self, name: str, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, **choices: Any) -> Figure:
        """One of the figures in docs/report.md, such as "signature", "tree" or "comparison".

        `choices` are `compare=(a, b)`, `by`, `measure`, `unit`, `reference`, `period`, `step`, `poem`, `color`, `word`,
        `thing`, `lexicon`, `normalizer`, `resamples`, `permutations` and `seed`. Save it with
        `versehue.app.figures.style.save_figure`.
        """
        from versehue.app.report.drawing import draw
        from versehue.app.report.findings import Choices, Findings

        return self._ask(lambda tx: draw(Findings(tx, selection, lens, Choices(**choices)), name))

    def report(
        self,
        path: str | Path,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        title: str | None = None,
        figures: str | Path | None = None,
        formats: Sequence[str] = ("svg",),
        overwrite: bool = False,
        **choices: Any,
    ) -> list[Path]:
        """Write one HTML file that needs no network; gives the files written. `choices` are those of `figure`.

        With the folder `figures`, each figure is also saved there in each of `formats`: svg, pdf, png.
        A file that versehue did not write, or that was edited since, is kept unless you say `overwrite`.
        """
        from versehue.app.report.findings import Choices, Findings
        from versehue.app.report.page import check_targets, gather, write_report

        formats = check_targets(Path(path), formats, overwrite)
        gathered = self._ask(lambda tx: gather(Findings(tx, selection, lens, Choices(**choices)), title))
        return write_report(gathered, Path(path), Path(figures) if figures else None, formats, overwrite)

    def table(self, name: str, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS) -> pd.DataFrame:
        """One of the tidy tables that `export` writes."""
        from versehue.app.export.contents import Contents

        return self._ask(lambda tx: Contents(tx, selection, lens).table(name))

    def export(
        self,
        path: str | Path,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        table: str | None = None,
        with_words: bool = False,
        overwrite: bool = False,
    ) -> list[Path]:
        """Write what the path's ending asks for, and give the files written.

        A folder gets a CSV file for each table, and .csv is one `table`. Others: .xlsx (all tables), .graphml
        and .gexf (poems and colors, joined through their words if `with_words`), .versehue (the whole study).
        """
        from versehue.app.export.files import SUFFIX, check_targets, gather

        targets = check_targets(Path(path), selection, lens, table, with_words, overwrite)
        if Path(path) in targets.values() and Path(path).suffix.lower() == SUFFIX:
            self.backup(path)
        else:
            self._ask(gather, targets, selection, lens, with_words)()
        return list(dict.fromkeys(targets.values()))

    # Cypher

    def queries(self) -> pd.DataFrame:
        """The named queries: each `name`, its `parameters`, and what it `answers`."""
        return pd.DataFrame([query.about() for query in named_queries.named_queries().values()])

    def query(self, text: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False) -> pd.DataFrame:
        """Run a named query, or Cypher of your own, which may change the database only with `write=True`.

        What a write changed is counted in the frame's `attrs["changes"]`.
        """
        given = parameters or {}
        if own_cypher.is_name(text):
            return self._ask(close_reading.named_query, text, given)
        self.settings()
        if write and (plan := own_cypher.explain(self.graph, text, given)):
            from versehue.ingest import refresh

            return self._change(refresh.run_own_write, text, given, plan)
        return own_cypher.run_apart(self.graph, text, given, write)

    def example_parameters(self) -> dict[str, str | float]:
        """A value for every parameter of the named queries, chosen so that each has something to show."""
        return self._ask(named_queries.example_parameters)

    def objects(self) -> Any:
        """A py2neo repository of the `Work`, `Word` and `Color` models in `versehue.graph.objects`, for reading."""
        from versehue.graph.objects import repository

        return repository(self.graph.server)
