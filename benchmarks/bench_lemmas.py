"""Reading words in their lines, beside spaCy's small English model and the paper's way with NLTK.

spaCy needs `pip install spacy` and `python -m spacy download en_core_web_sm`.
NLTK needs its data: `python -m nltk.downloader wordnet stopwords`, or conda-forge's nltk_data with NLTK_DATA
pointing at it. Each side starts with an empty cache and, except in a new process, with its dictionary loaded.
"""

import gzip
import importlib.util
import json
import subprocess
import sys
import tracemalloc
from collections import Counter
from functools import partial
from pathlib import Path

from benchmarks.harness import SHARED, Report, timed
from versehue.files import read_text
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.ingest.reader.reader import Reader
from versehue.progress import note

STEP = "Reading words"
SPACY_SAMPLE = 100
BASELINE = "NLTK tokenizer and WordNet lemmatizer"


def ours(texts: list[str]) -> list[dict[str, int]]:
    return [reading.counts for reading in Reader().read(texts)]


def with_nltk(texts: list[str]) -> list[dict[str, int]]:
    from nltk import NLTKWordTokenizer, PunktSentenceTokenizer, WordNetLemmatizer
    from nltk.corpus import stopwords

    lemmatize, stop = WordNetLemmatizer().lemmatize, set(stopwords.words("english"))
    # These two are `word_tokenize`, less the list of abbreviations, which is a further download.
    sentences, tokens = PunktSentenceTokenizer().tokenize, NLTKWordTokenizer().tokenize

    def count(text: str) -> dict[str, int]:
        words = (token.lower() for sentence in sentences(text) for token in tokens(sentence))
        return Counter(lemmatize(word) for word in words if word.isalpha() and word not in stop)

    return list(map(count, texts))


def agreement(mine: list[dict[str, int]], theirs: list[dict[str, int]]) -> float:
    """The share of words counted alike, once NLTK's verbs, old forms and stopwords are cleaned as ours are."""
    lemmatizer = Lemmatizer()
    pairs = [
        (Counter(lemmatizer.recount(a)), Counter(lemmatizer.recount(b))) for a, b in zip(mine, theirs, strict=True)
    ]
    return sum((a & b).total() for a, b in pairs) / sum((a | b).total() for a, b in pairs)


def peak_mb(texts: list[str]) -> float:
    tracemalloc.start()
    Reader().read(texts)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def lowell() -> list[str]:
    return [read_text(path) for path in sorted((SHARED / "corpora/paper/lowell").iterdir())]


def from_cold(way: str) -> None:
    code = f"from benchmarks.bench_lemmas import lowell, {way}; {way}(lowell())"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[1])


def beside_spacy(report: Report, large: list[str]) -> None:
    """spaCy would take most of an hour, so it reads a sample, and its time is scaled by the number of words."""
    if not importlib.util.find_spec("en_core_web_sm"):
        note("The comparison with spaCy is skipped. It needs spacy and its model en_core_web_sm.")
        return
    model, sample = importlib.import_module("en_core_web_sm").load(), large[::SPACY_SAMPLE]
    seconds = timed(partial(ours, large))[0]
    theirs = timed(lambda: list(model.pipe(sample, batch_size=16)))[0]
    scale = sum(len(text.split()) for text in large) / sum(len(text.split()) for text in sample)
    baseline = f"spaCy, en_core_web_sm (from 1 poem in {SPACY_SAMPLE})"
    report.add(STEP, "the large corpus", seconds, baseline, theirs * scale)


def run(report: Report) -> None:
    ours(["Roses"])
    with gzip.open(SHARED / "corpora/large/poems.jsonl.gz", "rt", encoding="utf-8") as lines:
        large = [json.loads(line)["text"] for line in lines]
    beside_spacy(report, large)
    try:
        with_nltk(["Roses"])
    except LookupError:
        note("The lemma benchmark is skipped. It needs: python -m nltk.downloader wordnet stopwords")
        return
    cold, baseline_cold = (timed(partial(from_cold, way))[0] for way in ("ours", "with_nltk"))
    report.add(STEP, "Lowell's four books, in a new process", cold, BASELINE, baseline_cold)
    for label, texts, repeats in (("Lowell's four books", lowell(), 3), ("half the large corpus", large[::2], 1)):
        seconds, mine = timed(partial(ours, texts), repeats)
        baseline_seconds, theirs = timed(partial(with_nltk, texts), repeats)
        # The rest is mostly compounds and elisions, which the paper's way drops.
        alike = agreement(mine[:1000], theirs[:1000])
        assert alike > 0.9, alike
        report.add(STEP, f"{label} ({alike:.0%} alike)", seconds, BASELINE, baseline_seconds, peak_mb(texts))
