"""Compiles data/forms.txt.gz: `python -m versehue.ingest.lemmas.build WORDNET_FOLDER`.

LemmInflect lists every reading of a form ("leaves": leaf or leave). WordNet adds rarer words, and its sense
counts choose among the readings. Compiling the choice keeps NumPy and a tagger out of every start, and keeps
counts the same whatever is installed.
"""

import gzip
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from versehue.ingest.lemmas.dictionary import FORMS

Reading = tuple[str, str]  # lemma, part of speech

_PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# British to American, but "grey". A pair counts only where WordNet has both in one synset.
_VARIANTS = [
    ("our", "or"), ("(?<=[bcghtv])re", "er"), ("(?<=[iy])s(?=e|at|ing)", "z"), ("ll", "l"),
    ("[ao]e(?=.)", "e"), ("ence", "ense"), ("oul", "ol"), ("plough", "plow"), ("gray", "grey"),
]  # fmt: skip


def compile_forms(wordnet: Path) -> bytes:
    """Sorted lines of `form lemma`. A lemma has no second column, and a * if it is in common use."""
    synsets = _synsets(wordnet)
    counts = _sense_counts(wordnet)
    variants = dict(_variants(synsets))
    readings = _readings(wordnet, synsets)
    lines = []
    for form, options in readings.items():
        lemma, _ = max(sorted(options), key=lambda reading: _likelihood(form, reading, counts))
        if lemma != form:
            lines.append(f"{form} {lemma}")
        elif form in variants:
            lines.append(f"{form} {variants[form]}")
        else:
            lines.append(f"{form} {'*' if any(counts[form, part] for part in _PARTS.values()) else ''}")
    return "\n".join(sorted(lines)).encode()


def _likelihood(form: str, reading: Reading, counts: Counter[Reading]) -> float:
    """About how often `form` occurs with this reading: the lemma's count times the form's share of it."""
    lemma, part = reading
    if lemma == form:
        # WordNet lists participles ("faded", "burning") and plurals ("tears") as words of their own.
        participle = part == "adj" and form.endswith(("ed", "ing", "en"))
        return (counts[reading] + 0.1) * (0.03 if participle else 0.1 if re.search("[^sui]s$", form) else 1)
    if part == "verb":
        share = 0.08 if form.endswith("s") else 0.25
    else:
        share = 0.3 if part == "noun" else 0.04
    return (counts[reading] + 0.2) * share


def _readings(wordnet: Path, synsets: dict[Reading, set[str]]) -> dict[str, set[Reading]]:
    readings: dict[str, set[Reading]] = defaultdict(set)
    table = Path(str(distribution("lemminflect").locate_file("lemminflect/resources/lemma_lu.csv.gz")))
    for line in gzip.decompress(table.read_bytes()).decode().splitlines():
        form, part, lemmas = line.split(",")
        if part in _PARTS.values():
            readings[form].update((lemma, part) for lemma in lemmas.split("/"))
    covered = {reading for options in readings.values() for reading in options}
    for part in ("noun", "verb", "adj"):
        for form, *bases in map(str.split, (wordnet / f"{part}.exc").read_text().splitlines()):
            readings[form].update((base, part) for base in bases if (base, part) in synsets)
    for reading in synsets.keys() - covered:
        for form in _regular_forms(*reading):
            readings[form].add(reading)
    for reading in synsets.keys() | covered:
        readings[reading[0]].add(reading)
    plain = re.compile("[a-z]+").fullmatch
    kept = {form: {r for r in options if plain(r[0])} for form, options in readings.items() if plain(form)}
    return {form: options for form, options in kept.items() if options}


def _regular_forms(lemma: str, part: str) -> Iterator[str]:
    if part not in ("noun", "verb") or len(lemma) < 3:
        return
    stem = re.sub("(?<=[^aeiou])y$", "ie", lemma)
    yield stem + ("es" if re.search("(s|x|z|ch|sh)$", stem) else "s")
    if part == "verb":
        yield stem.removesuffix("e") + "ed"
        yield lemma.removesuffix("e") + "ing"
    elif lemma.endswith("man"):
        yield lemma.removesuffix("man") + "men"


def _synsets(wordnet: Path) -> dict[Reading, set[str]]:
    return {
        (fields[0], part): {part + offset for offset in fields[-int(fields[2]) :]}
        for part in set(_PARTS.values())
        for line in (wordnet / f"index.{part}").read_text().splitlines()
        if not line.startswith(" ") and (fields := line.split())[0].isalpha()
    }


def _sense_counts(wordnet: Path) -> Counter[Reading]:
    counts: Counter[Reading] = Counter()
    for key, _, count in map(str.split, (wordnet / "cntlist.rev").read_text().splitlines()):
        lemma, sense = key.split("%")
        counts[lemma, _PARTS[sense[0]]] += int(count)
    return counts


def _variants(synsets: dict[Reading, set[str]]) -> Iterator[tuple[str, str]]:
    senses: dict[str, set[str]] = defaultdict(set)
    for (lemma, _), offsets in synsets.items():
        senses[lemma] |= offsets
    for lemma, own in senses.items():
        for pattern, replacement in _VARIANTS:
            other = re.sub(pattern, replacement, lemma)
            if other != lemma and 2 * len(own & senses.get(other, set())) > len(own):
                yield lemma, other


if __name__ == "__main__":
    FORMS.write_bytes(gzip.compress(compile_forms(Path(sys.argv[1])), mtime=0))
