"""The whole build: sources to signals, signals to z-scores, and the file with its manifest."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from versehue.lexicon import wordnet
from versehue.lexicon.build import library, signals, sources
from versehue.lexicon.build.blend import WEIGHTS, blend, blend_with_labels, with_own_ratings, z_scores
from versehue.lexicon.build.senses import with_senses
from versehue.lexicon.build.vocabulary import Count, Words, choose_lemmas
from versehue.lexicon.embeddings import REVISIONS
from versehue.lexicon.labels import colored_senses
from versehue.lexicon.senses import Kind, split_term
from versehue.lexicon.table import Entry, Lexicon, write_lexicon
from versehue.progress import note
from versehue.terms import BASIC_COLORS

# The pictures and names, together, that make a word "observed".
LEAST_OBSERVED = 3
_LEAST_MENTIONS = 4
# For the methods paragraph. docs/lexicon.md says how the figures were measured.
_READING = (
    "Each word was read in its line by a small classifier, trained on public-domain verse, SemCor, WordNet and "
    "model-labelled uses. Only senses that a language model labelled as bringing a color to mind count; people's "
    "names, and things to which the line gives another color, do not. On 70 held-out passages, 92% of the tinted "
    "words had a color that a model-labelled reading gave them, and 89% of the words that it required were tinted. "
    "Conventional symbolism, such as black for evil and red for love, is built into the lexicon as the kind "
    "`symbolic`, so it is no finding about a poet."
)


def build_lexicon(
    out: Path,
    uses: Mapping[str, int],
    count: Count,
    names_folder: Path,
    library_folder: Path,
    wordnet_folder: Path = wordnet.DEBIAN_FOLDER,
    model_labels: bool = True,
    about: Mapping[str, Any] = {},
) -> Lexicon:
    """Write a lexicon for the dictionaries' words and those in `uses`, the counts of lemmas in poems.

    Nothing is drawn at random, so the same embeddings give the same file.
    """
    names, labels = sources.read_names(names_folder), sources.read_labels()
    titles = library.titles(library_folder)
    senses = wordnet.senses(wordnet_folder)
    # A form that no poem can reach ("colour", "roses") is left out.
    wildtype, listed = (
        [word for word in some if count(word).keys() <= {word}]
        for some in (wordnet.content_lemmas(senses), sources.read_word_list(names_folder))
    )
    in_names = [dict.fromkeys(count(name), 1) for name in names.texts]
    ratings, colored = sources.read_ratings(), colored_senses() if model_labels else {}
    labelled = [*labels.texts, *ratings.index, *(split_term(term)[0] for term in colored)]
    lemmas = choose_lemmas(uses, [*wildtype, *listed, *labelled], in_names)

    note(f"Embedding {len(lemmas):,} words and {len(titles):,} pictures. A stopped build resumes here.")
    in_titles = [dict.fromkeys(count(title), 1) for title in titles.values()]
    mentions = Counter(chain(*in_names, *in_titles))
    words = Words(lemmas, [*labelled, *(lemma for lemma, times in mentions.items() if times >= _LEAST_MENTIONS)])
    named, titled = words.bags(in_names), words.bags(in_titles)
    glosses = signals.gloss_bags(words, senses, count)
    found = {"swatches": signals.from_swatches(words), "gloss terms": signals.from_gloss_terms(words, glosses)}
    found["names"], found["own names"] = signals.from_names(words, names, named)
    found["pictures"], found["own pictures"] = signals.from_pictures(
        words, [library_folder / file for file in titles], titled
    )
    blended = blend_with_labels(found, words, glosses, labels, ratings) if model_labels else blend(found)

    color_words = {*BASIC_COLORS, *(term for term, label in colored.items() if label.kind == Kind.EXPLICIT)}
    explicit = [lemma in color_words for lemma in lemmas]
    scores = z_scores(blended, np.array(explicit), words.rows(wildtype))
    z = (with_own_ratings(scores, words, ratings) if model_labels else scores).round(3).tolist()
    ratios, confidence = blended.ratios.round(3).tolist(), blended.confidence.round(2).tolist()
    _, distinct = np.unique(names.texts, return_index=True)
    name_counts, picture_counts = (bags.sum(axis=0).astype(int).tolist() for bags in (named[distinct], titled))
    entries = (
        Entry(
            lemma,
            tuple(z[row]),
            tuple(ratios[row]),
            "observed" if picture_counts[row] + name_counts[row] >= LEAST_OBSERVED else "inferred",
            confidence[row],
            picture_counts[row],
            name_counts[row],
            explicit[row],
        )
        for row, lemma in enumerate(lemmas)
    )
    manifest = _manifest(names_folder, library_folder, model_labels) | {"wildtype_words": len(wildtype), **about}
    whole, counted = with_senses(entries, colored) if model_labels else (list(entries), [])
    return write_lexicon(out, out.stem, BASIC_COLORS, whole, manifest, senses=counted)


def _manifest(names_folder: Path, library_folder: Path, model_labels: bool) -> dict[str, Any]:
    files = {names_folder / file: credit for file, credit in sources.NAME_FILES.items()}
    files[names_folder / sources.WORD_LIST] = sources.WORD_LIST_CREDIT
    files |= sources.MODEL_FILES if model_labels else {}
    credits = [*library.SOURCES.values(), ("WordNet 3.0 (Princeton University)", "WordNet 3.0")]
    labelled = ", and from model-labelled word-color associations" if model_labels else ""
    return {
        "description": f"Learned from human color naming and openly licensed pictures{labelled}; not from Google.",
        "command": "versehue lexicon build" + ("" if model_labels else " --no-model-labels"),
        "sources": [
            *({"source": name, "license": terms, "sha256": _digest(path)} for path, (name, terms) in files.items()),
            *({"source": name, "license": terms} for name, terms in credits),
        ],
        "library_sha256": _digest(library_folder / library.CREDITS),
        "models": [f"{name}@{revision} (Apache-2.0)" for name, revision in REVISIONS.items()],
        "weights": WEIGHTS,
    } | ({"reading": _READING} if model_labels else {})


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
