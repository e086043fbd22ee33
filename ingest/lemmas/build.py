"""Compiles data/forms.txt.gz: `python -m versehue.ingest.lemmas.build WORDNET_FOLDER SCOWL_WORD_LIST`.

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

from versehue.ingest.lemmas.dictionary import FORMS, STOPWORDS, word_lines
from versehue.ingest.lemmas.respelling import skeleton
from versehue.lexicon.labels import colored_senses

Reading = tuple[str, str]  # lemma, part of speech

_PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_SHARES = {"noun": 0.3, "verb": 0.25, "adj": 0.04, "adv": 0.04}
_COMMON_USES = 2
_ENDINGS = ("ing", "ed", "er", "s")
# British to American, but "grey". A pair counts only where WordNet has both in one synset.
_VARIANTS = [
    ("our", "or"), ("(?<=[bcghtv])re", "er"), ("ll(?=ed|er|ing|ous|or|en$|ful)", "l"), ("(?<=[aoi])l$", "ll"),
    ("(?<=[^v].)is(?=e|at|ing)", "iz"),
    ("[ao]e(?=.)", "e"), ("ence", "ense"), ("oul", "ol"), ("plough", "plow"), ("gray", "grey"),
]  # fmt: skip


def compile_forms(wordnet: Path, word_list: Path) -> bytes:
    """Sorted lines of `form lemma`. A lemma has the number of its uses in the second column."""
    synsets = _synsets(wordnet)
    counts = _sense_counts(wordnet)
    steps = {form: max(options, key=options.__getitem__)[0] for form, options in likelihoods(wordnet).items()}
    variants = {form: other for form, other in _variants(synsets) if steps[form] == form}
    # Names stay whole: "Jane" is no old form of "Jan", nor "Thebes" a plural. "Greeks" is one.
    listed = set(word_list.read_text(encoding="utf-8").split())
    names = {word.lower() for word in listed if re.fullmatch("[A-Z][a-z]{2,}", word)}
    steps |= {name: name for name in names - listed if steps.get(name) not in names}
    exceptions = dict(_exceptions())
    fixed = {*exceptions.values(), *STOPWORDS}
    steps |= variants | {word: word for word in fixed} | exceptions

    def settled(form: str, seen: tuple[str, ...] = ()) -> str:
        """Every lemma is its own lemma, so that counts can be cleaned twice."""
        base = steps.setdefault(form, form)
        if base == form or base in seen:
            return min(form, base)
        if form in exceptions:
            return base
        lemma = settled(base, (*seen, form))
        # "founded" is no form of "find", and "mines" is no stopword; but "blessings" goes with "blessing".
        is_same_word = (
            lemma == base
            or base in variants
            or exceptions.get(base) == lemma
            or (base[:2] == lemma[:2] and base.endswith(_ENDINGS))
        )
        return lemma if is_same_word and lemma not in STOPWORDS else form

    # The sense counts know no stopwords, and little of the words of verse that the exceptions list.
    uses = Counter(dict.fromkeys(fixed, 5))
    for (lemma, _), count in counts.items():
        uses[lemma] += count
    lemmas = {form: settled(form) for form in list(steps)}
    # Of the forms that share a skeleton, that of the commonest lemma stands for them.
    wanted = {lemma for lemma, count in uses.items() if count >= _COMMON_USES} | colored_senses().keys()
    common = sorted((uses[lemma], form) for form, lemma in lemmas.items() if lemma in wanted)
    lemmas |= {skeleton(form): lemmas[form] for _, form in common if form.isalpha() and form not in exceptions}
    lines = (f"{form} {uses[form] if lemma == form else lemma}" for form, lemma in lemmas.items())
    return "\n".join(sorted(lines)).encode()


def likelihoods(wordnet: Path) -> dict[str, dict[Reading, float]]:
    """Each form's readings, and about how often it has each."""
    counts = _sense_counts(wordnet)
    return {
        form: {reading: _likelihood(form, counts, reading) for reading in sorted(options)}
        for form, options in _readings(wordnet, _synsets(wordnet)).items()
    }


def _exceptions() -> Iterator[tuple[str, str]]:
    for first, *others in word_lines("exceptions.txt"):
        for form in (first.rstrip(":"), *others):
            yield form, first.rstrip(":") if first.endswith(":") else form


def _likelihood(form: str, counts: Counter[Reading], reading: Reading) -> float:
    """About how often `form` occurs with this reading: the lemma's count times the form's share of it."""
    lemma, part = reading
    count = counts[reading]
    if lemma != form:
        return (count + 0.2) * (0.08 if part == "verb" and form.endswith("s") else _SHARES[part])
    # WordNet lists "faded", "higher" and "tears" as words of their own, which verse seldom means.
    if form.endswith(("ed", "ing")) and part != "verb":
        return max(count - 4, 0) * (0.5 if part == "noun" else 0.01)
    if form.endswith(("en", "er", "est")) and part in ("adj", "adv"):
        return count * 0.01
    return (count + 0.1) * (0.1 if re.search("[^sui]s$", form) else 1)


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
    # LemmInflect gives mass nouns no plural, but verse does: "dews", "glooms".
    for reading in sorted(covered & synsets.keys()):
        for form in _regular_forms(*reading):
            readings.setdefault(form, {reading})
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
    FORMS.write_bytes(gzip.compress(compile_forms(*map(Path, sys.argv[1:])), mtime=0))
