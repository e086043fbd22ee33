"""Lexicons in and out: .lexicon files, long tables (a row for each word and color) and wide ones."""

import hashlib
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from versehue.color.wildtype import Transform, fit_wildtype
from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.lexicon import cells
from versehue.lexicon.catalog import SUFFIX, own_path
from versehue.lexicon.senses import Kind, split_term
from versehue.lexicon.table import Entry, Lexicon, write_lexicon
from versehue.sheets import write_csv
from versehue.tables import Table, read_table
from versehue.terms import BASIC_COLORS

CSV_COLUMNS = (
    "lemma",
    "color",
    "hex",
    "z",
    "ratio",
    "evidence",
    "confidence",
    "pictures",
    "names",
    "explicit",
    "left_out",
)
# Only a lexicon with senses has these.
_SENSE_COLUMNS = ("sense", "kind", "shade", "counts")
_TRUE = ("true", "yes", "1")
_EVIDENCE = ("observed", "inferred", "imported", "scholar")
_Z_KEYS = ("z", "z_score", "zscore")
_FEWEST_FOR_RATIOS = 3
_PAPER_WILDTYPE_WORDS = 100


@dataclass
class Draft:
    """A lexicon as read from a file. `notes` says what the reader decided; `lemmas`, that versehue wrote it."""

    colors: dict[str, str]
    entries: list[Entry]
    manifest: dict[str, Any] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    lemmas: bool = False
    senses: list[Entry] = field(default_factory=list)


def export_lexicon(lexicon: Lexicon, path: Path, overwrite: bool = False) -> None:
    """Write a .lexicon file or a long .csv. Either imports to the same entries and version."""
    if path.suffix.lower() not in (SUFFIX, ".csv"):
        raise VersehueError(f"{path} is no name for a lexicon file. End it in .csv or {SUFFIX}.")
    if path.exists() and not overwrite:
        raise VersehueError(f"{path} is there already. Choose another name, or add --replace.")
    with replacing(path) as scratch:
        if path.suffix.lower() == SUFFIX:
            shutil.copyfile(lexicon.path, scratch)
        else:
            with scratch.open("w", encoding="utf-8", newline="") as out:
                write_csv(_long_rows(lexicon), CSV_COLUMNS + _SENSE_COLUMNS * lexicon.has_senses, out)


def read_draft(path: Path, values: str | None = None, transform: Transform = "arcsine") -> Draft:
    """Read a lexicon file or a table. `values` is "z" or "ratios", where the table does not tell."""
    if not path.is_file():
        raise VersehueError(f"There is no file {path}. Check the path.")
    with path.open("rb") as stream:
        if stream.read(6) == b"SQLite" or path.suffix.lower() == SUFFIX:
            return _copy(path)
        stream.seek(0)
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    table = read_table(path, (*cells.EXPECTED_KEYS, *_Z_KEYS, "ratio"))
    is_long = any(key in table.keys for key in cells.COLOR_KEYS) and not cells.color_columns(table)
    draft, values = _read_long(table, values) if is_long else _read_wide(table, values)
    if not draft.entries and not draft.lemmas:
        raise VersehueError(f"{table.name} has no words with numbers. Check that it is the file you meant.")
    draft.manifest = {"imported_from": path.name, "sha256": digest, "values": values}
    if values == "ratios":
        _score_ratios(draft, table.name, transform)
    return draft


def install(draft: Draft, name: str, overwrite: bool = False) -> Lexicon:
    """Keep `draft` as the user's lexicon `name`. A different one of that name stays, unless `overwrite`."""
    path = own_path(name)
    with replacing(path) as scratch:
        new = write_lexicon(
            scratch, path.stem, draft.colors, draft.entries, draft.manifest, draft.left_out, draft.senses
        )
        if path.exists() and not overwrite:
            if Lexicon(path).version != new.version:
                raise VersehueError(f"A different lexicon is named {name!r}. Choose another --name, or add --replace.")
            # The one that is there may know more of where its numbers came from.
            shutil.copyfile(path, scratch)
    return Lexicon(path)


def _long_rows(lexicon: Lexicon) -> Iterator[Mapping[str, object]]:
    """A word's rows are also those of its first sense. Its other senses follow, under their terms."""
    words = {entry.lemma: entry for entry in lexicon}
    senses = lexicon.senses(words)
    for lemma, word in words.items():
        for number, entry in enumerate(senses.get(lemma) or [replace(word, counting=())]):
            shared = {name: getattr(entry, name) for name in (*CSV_COLUMNS[5:9], *_SENSE_COLUMNS[:3])}
            shared |= {"lemma": f"{lemma}#{entry.sense}" if number else lemma, "explicit": word.explicit}
            ratios = entry.ratio or [None] * len(entry.z)
            for place, (color, shade) in enumerate(lexicon.colors.items()):
                numbers = {"z": entry.z[place], "ratio": ratios[place], "counts": place in (entry.counting or ())}
                yield {"color": color, "hex": shade, **numbers, **shared}
    yield from ({"lemma": lemma, "left_out": reason} for lemma, reason in lexicon.left_out().items())


def _copy(path: Path) -> Draft:
    damaged = VersehueError(f"{path} is not a whole lexicon. Export it again.")
    try:
        lexicon = Lexicon(path)
        draft = Draft(lexicon.colors, list(lexicon), lexicon.manifest, lexicon.left_out(), lemmas=True)
        draft.senses = list(chain(*lexicon.senses({entry.lemma: entry for entry in draft.entries}).values()))
        whole = all(map(cells.HEX.fullmatch, draft.colors.values())) and all(
            len(entry.z) == len(entry.ratio or entry.z) == len(draft.colors)
            for entry in (*draft.entries, *draft.senses)
        )
    except (ValueError, KeyError, TypeError) as error:
        raise damaged from error
    if not whole or len(draft.entries) != lexicon.size:
        raise damaged
    return draft


def _read_wide(table: Table, values: str | None) -> tuple[Draft, str]:
    columns, word_at = cells.color_columns(table), cells.word_column(table)
    if not columns:
        raise VersehueError(
            f"{table.name} has no column that a color heads. Give it the headings word, red, green and so on; "
            "or word, color and z."
        )
    places = [place for place, _ in columns.values()]
    draft = Draft({name: shade for name, (_, shade) in columns.items()}, [])
    for row, line in table.rows:
        word = cells.word(line[word_at], table, row)
        numbers = [cells.number(line[place], table, row) for place in places]
        if all(number is None for number in numbers):
            draft.left_out[word] = "no numbers in the imported table"
        else:
            draft.entries.append(Entry(word, tuple(number or 0.0 for number in numbers), None, "imported"))
    if _ends_in_total(draft.entries):
        draft.notes.append(f"The last row, {draft.entries.pop().lemma!r}, adds up the others and was not read.")
    if unused := [text for at, text in enumerate(table.columns) if text and at not in (word_at, *places)]:
        draft.notes.append(
            f"Columns not read: {', '.join(unused)}. If one is a color, head it with a hex value too: woad #3b5b92."
        )
    return draft, values or _kind_of_values(draft.entries, table.name, " ".join(table.keys[at] for at in places))


def _ends_in_total(entries: list[Entry]) -> bool:
    if len(entries) < 2 or not re.search(r"\b(totals?|sum)\b", entries[-1].lemma):
        return False
    return bool(np.allclose(np.sum([entry.z for entry in entries[:-1]], axis=0), entries[-1].z, atol=0.01))


def _kind_of_values(entries: list[Entry], name: str, headings: str) -> str:
    if not entries or re.search(r"(\b|_)z(score)?(\b|_)", headings) or any(min(entry.z) < 0 for entry in entries):
        return "z"
    totals = np.array([sum(entry.z) for entry in entries])
    if "ratio" in headings or totals.max() <= 1.05 or np.all(abs(totals - 100) <= 5):
        return "ratios"
    raise VersehueError(
        f"{name} could hold z-scores or ratios: nothing is negative, yet rows add up to more than 1. "
        "Say which: --values z or --values ratios."
    )


def _read_long(table: Table, values: str | None) -> tuple[Draft, str]:
    at = {key: place for key in CSV_COLUMNS + _SENSE_COLUMNS if (place := cells.find_column(table, key)) is not None}
    for key, headings in (("z", _Z_KEYS), ("color", cells.COLOR_KEYS)):
        if (place := cells.find_column(table, *headings)) is not None:
            at[key] = place
    values = values or ("z" if "z" in at else "ratios")
    scored = "z" if values == "z" else "ratio"
    if scored not in at:
        raise VersehueError(f"{table.name} has a column of colors, but none headed z or ratio to score them. Add one.")
    at["lemma"] = cells.word_column(table)
    draft = Draft({}, [], lemmas="lemma" in table.keys and "evidence" in at)
    words: dict[str, tuple[Entry, dict[str, tuple[float, float | None]]]] = {}
    names: dict[str, str] = {}
    counted: dict[str, tuple[dict[str, str], int, set[str]]] = {}
    for row, line in table.rows:
        cell = {key: line[place] for key, place in at.items()}
        word = cells.word(cell["lemma"], table, row, exact=draft.lemmas)
        if cell.get("left_out"):
            draft.left_out[word] = cells.unmarked(cell["left_out"])
            continue
        if cell["color"] not in names:
            names[cell["color"]] = _add_color(draft, cell, table, row)
        if word not in words:
            words[word] = _described(word, cell, table, row), {}
        if draft.lemmas and "kind" in at and cell.get("counts", "").casefold() in _TRUE:
            counted.setdefault(word, (cell, row, set()))[2].add(names[cell["color"]])
        pair = cells.number(cell[scored], table, row) or 0.0, cells.number(cell.get("ratio", ""), table, row)
        if words[word][1].setdefault(names[cell["color"]], pair) != pair:
            raise VersehueError(f"{table.name}, row {row}: {word!r} has two values for {cell['color']}. Keep one.")
    if "hex" not in at:
        # Without this, the order of rows would decide the order of colors, and with it the version.
        draft.colors = {
            name: draft.colors[name] for name in (*BASIC_COLORS, *sorted(draft.colors)) if name in draft.colors
        }
    for entry, pairs in words.values():
        if draft.lemmas and len(pairs) < len(draft.colors):
            raise VersehueError(
                f"{table.name} lacks some colors of {entry.lemma!r}. Give each word a row for each color."
            )
        z, ratios = zip(*(pairs.get(color, (0.0, None)) for color in draft.colors), strict=True)
        has_ratios = any(ratio is not None for ratio in ratios)
        draft.entries.append(replace(entry, z=z, ratio=tuple(r or 0.0 for r in ratios) if has_ratios else None))
    if counted:
        _add_senses(draft, counted, table)
    return draft, values


def _add_senses(draft: Draft, counted: Mapping[str, tuple[dict[str, str], int, set[str]]], table: Table) -> None:
    """`counted` has, by the cell in the column of lemmas, a row and its number, and the colors that count."""
    entries = {entry.lemma: entry for entry in draft.entries}
    draft.entries = [entry for entry in draft.entries if "#" not in entry.lemma]
    for term, (cell, row, colors) in counted.items():
        lemma, sense = split_term(term)
        kind, shade = cell["kind"].casefold(), cell.get("shade") or None
        if kind not in (Kind.EXPLICIT, Kind.SEEN, Kind.SYMBOLIC):
            raise VersehueError(
                f"{table.name}, row {row}: a color that counts is explicit, seen or symbolic. Say which."
            )
        if lemma not in entries or (shade and not cells.HEX.fullmatch(shade)):
            raise VersehueError(f"{table.name}, row {row}: a sense needs its word's rows, and a shade is a hex value.")
        places = tuple(place for place, color in enumerate(draft.colors) if color in colors)
        sense = sense if "#" in term else cell.get("sense", "")
        draft.senses.append(entries[term].of_kind(kind, lemma=lemma, sense=sense, shade=shade, counting=places))


def _add_color(draft: Draft, cell: dict[str, str], table: Table, row: int) -> str:
    name, shade = cells.named_color(cell["color"])
    if cells.HEX.fullmatch(cell.get("hex", "")):
        name, shade = cell["color"] if draft.lemmas else name, cell["hex"]
    if not name or not shade:
        raise VersehueError(
            f"{table.name}, row {row}: {cell['color'][:40]!r} is no known color. "
            "Correct it, or give its value in a column headed hex."
        )
    draft.colors.setdefault(name, shade)
    return name


def _described(word: str, cell: dict[str, str], table: Table, row: int) -> Entry:
    evidence = cell.get("evidence", "").casefold()
    confidence, pictures, names = (
        cells.number(cell.get(key, ""), table, row) for key in ("confidence", "pictures", "names")
    )
    if max(pictures or 0, names or 0) > 1e15 or not 0 <= (confidence or 0) <= 1:
        raise VersehueError(f"{table.name}, row {row}: confidence runs from 0 to 1, and pictures and names are counts.")
    explicit = cell.get("explicit", "").casefold() in _TRUE
    evidence = evidence if evidence in _EVIDENCE else "imported"
    return Entry(word, (), None, evidence, confidence, int(pictures or 0), int(names or 0), explicit)


def _score_ratios(draft: Draft, name: str, transform: Transform) -> None:
    """The table's own words are the wildtype, since no other is from the same source and palette."""
    ratios = np.array([entry.z for entry in draft.entries])
    if len(ratios) < _FEWEST_FOR_RATIOS:
        raise VersehueError(
            f"{name} has ratios for fewer than {_FEWEST_FOR_RATIOS} words, too few to tell what is ordinary. "
            "Add words, or give z-scores."
        )
    if ratios.min() < 0 or ratios.max() > 100:
        raise VersehueError(f"{name} has numbers that are neither ratios nor percentages. Try --values z.")
    if ratios.max() > 1:
        ratios /= 100
        draft.notes.append("The ratios were read as percentages.")
    wildtype = fit_wildtype(ratios, transform)
    draft.manifest["imported_wildtype"] = wildtype.to_dict()
    draft.entries = [
        replace(entry, z=tuple(z), ratio=tuple(ratio))
        for entry, z, ratio in zip(draft.entries, wildtype.z_scores(ratios).tolist(), ratios.tolist(), strict=True)
    ]
    if len(ratios) < _PAPER_WILDTYPE_WORDS:
        draft.notes.append(
            f"Each z-score only compares a word with the table's {len(ratios)}. The paper takes 100 random words."
        )
