"""A classifier for each form that has a choice of terms, on the features of the trained network."""

import csv
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from versehue.ingest.lemmas.cleaning import Cleaner
from versehue.ingest.lemmas.homographs import homographs, listed_form
from versehue.ingest.reader.context import UNIT, Network, Scores, Tag
from versehue.ingest.reader.tokens import Ints
from versehue.ingest.reader.training.corpus import Corpus
from versehue.progress import track

EXAMPLES = Path(__file__).parent / "data" / "examples.txt"
LABELS = EXAMPLES.with_name("labels.csv")

_COLORS = ("crimson", "scarlet", "azure", "yellow", "purple", "golden", "green", "grey", "rosy", "brown", "white")
_STAND_INS, _SETTINGS = 900, 6
# What a term's stand-ins weigh together, and a written line does, where a labelled use weighs 1.
_STAND_INS_WEIGHT, _WRITTEN_WEIGHT = 120.0, 4.0
_PENALTY = 3.0
# In log odds: what the commonest term gains, and what it gains if no use of the form is labelled.
_LEAD, _LEAD_UNLABELLED = 0.5, 2.0
_REAL_SCALE = 6
_FEATURE_SCALE, _WHOLE = 1 / 32, 4096


@dataclass
class Examples:
    stand_ins: list[str]
    lines: list[str] = field(default_factory=list)


def read_examples() -> dict[str, dict[str, Examples]]:
    """By form and term."""
    found: dict[str, dict[str, Examples]] = {}
    for line in EXAMPLES.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            terms = found[line.strip("[]")] = {}
        elif line.startswith(" "):
            next(reversed(terms.values())).lines.append(line.strip())
        elif line and not line.startswith("#"):
            term, _, stand_ins = line.partition(":")
            terms[term] = Examples(stand_ins.split())
    return found


def read_labels(path: Path = LABELS) -> dict[tuple[str, str], str]:
    """The model-labelled term of a form, by the form and the `Corpus.reference` of its place."""
    with path.open(encoding="utf-8", newline="") as file:
        return {(row["form"], row["line"]): row["term"] for row in csv.DictReader(file)}


class Trainer:
    def __init__(self, corpus: Corpus, network: Network, labels: Mapping[tuple[str, str], str]) -> None:
        self._corpus, self._network, self._labels = corpus, network, labels
        self._rows, self._listed = corpus.rows(network), _listed(corpus)
        self._random = np.random.default_rng(0)
        self._lines = [line for text in corpus.texts[::10] for line in text.split("\n")[:20] if line.strip()]
        self._forms, self._lemmas = np.array(corpus.forms), np.array(corpus.lemmas)
        self._priors = network.priors(np.array(list(map(network.row, corpus.forms, corpus.lemmas))))

    def train(self) -> dict[str, Any]:
        """The arrays of `context.classifiers`."""
        examples, weights, siblings = read_examples(), {}, []
        for form, terms in track(homographs().items(), "Training the senses", len(homographs())):
            if form in examples:
                siblings = [other for other, same in homographs().items() if same is terms]
            if len(terms) > 1:
                weights[form] = self._classifier(form, siblings, examples[siblings[0]])
        return {
            "forms": np.array(list(weights)),
            "sizes": np.array([some.shape[1] for some in weights.values()]),
            "weights": np.hstack(list(weights.values())),
        }

    def uses(self, form: str) -> Ints:
        return self._corpus.places(np.flatnonzero(self._listed == form).tolist())

    def features(self, places: Ints) -> Scores:
        return self._network.features(self._corpus.tokens, self._rows, places)

    def _classifier(self, form: str, siblings: list[str], examples: Mapping[str, Examples]) -> Any:
        terms, uses = homographs()[form], self.uses(form)
        labelled = np.array([self._labels.get((form, self._corpus.reference(at)), "") for at in uses])
        sets = [
            (features, number, weight, real)
            for number, term in enumerate(terms)
            for features, weight, real in self._sets(form, siblings, examples[term], uses[labelled == term])
            if len(features)
        ]
        return np.round(_fit(sets) * _WHOLE).astype(np.int32)

    def _sets(
        self, form: str, siblings: list[str], examples: Examples, labelled: Ints
    ) -> Iterator[tuple[Scores, float, float]]:
        """Features of examples of one term, the weight of each, and whether they are real uses."""
        yield self.features(labelled), 1, 1
        some = [
            self._sample(self._stand_in(form, word), _STAND_INS // len(examples.stand_ins))
            for word in examples.stand_ins
        ]
        if size := sum(map(len, some)):
            yield self.features(np.concatenate(some)), min(_STAND_INS_WEIGHT / size, 0.5), 0
        if examples.lines:
            yield self._written(examples.lines, siblings), _WRITTEN_WEIGHT / _SETTINGS, 0

    def _stand_in(self, form: str, word: str) -> Ints:
        has_ending = form.endswith("s") and form != Cleaner().lemma(form)
        tags = {"@noun": Tag(has_ending), "@verb": Tag(Tag.VERB + has_ending), "@adj": Tag.ADJECTIVE}
        if word in tags:
            fits = self._priors[:, tags[word]] > -0.1 * UNIT
        elif has_ending:
            fits = (
                (self._lemmas == Cleaner().lemma(word))
                & (self._forms != self._lemmas)
                & np.char.endswith(self._forms, "s")
            )
        else:
            fits = np.isin(self._forms, _COLORS if word == "@color" else word)
        return self._corpus.places(np.flatnonzero(fits).tolist())

    def _written(self, lines: list[str], forms: list[str]) -> Scores:
        """Each line alone and among others, so that nothing is learned from the blanks around it."""
        texts, spans = [], []
        for line in lines:
            for setting in range(_SETTINGS):
                before, after = (self._lines[at] for at in self._random.integers(len(self._lines), size=2))
                opening = f"{before}\n" if setting % 3 else ""
                texts.append(
                    opening
                    + line
                    + ("", ".", f",\n{after}", f"\n{after}", f" {after.strip().lower()}", f".\n{after}")[setting]
                )
                spans.append((len(opening), len(opening) + len(line)))
        written = Corpus(texts)
        tokens, (first, last) = written.tokens, np.array(spans)[written.tokens.texts].T
        at = np.isin(_listed(written), forms)[tokens.forms] & (first <= tokens.starts) & (tokens.starts < last)
        return self._network.features(tokens, written.rows(self._network), np.flatnonzero(at))

    def _sample(self, places: Ints, most: int) -> Ints:
        return self._random.choice(places, min(most, len(places)), replace=False)


def _listed(corpus: Corpus) -> Any:
    cleaner = Cleaner()
    return np.array([listed_form(cleaner, *pair) or "" for pair in zip(corpus.forms, corpus.lemmas, strict=True)])


def _fit(sets: list[tuple[Scores, int, float, float]]) -> Any:
    """Features, and then the bias, by terms.

    Made examples are as common for every term, and real uses are not. One more feature tells the two apart, and
    is then fixed at "real".
    """
    features = np.vstack([one[0] for one in sets]) * _FEATURE_SCALE
    terms, weights, real = (np.repeat([one[part] for one in sets], [len(one[0]) for one in sets]) for part in (1, 2, 3))
    center = np.average(features, 0, weights)
    model = LogisticRegression(C=1 / _PENALTY, max_iter=300, tol=1e-3)
    model.fit(np.column_stack([features - center, _REAL_SCALE * real]), terms, weights)
    slopes, shifts = model.coef_[:, :-1], model.coef_[:, -1]
    fitted = np.vstack([slopes.T * _FEATURE_SCALE, model.intercept_ - slopes @ center + _REAL_SCALE * shifts])
    fitted = np.hstack([-fitted / 2, fitted / 2]) if fitted.shape[1] == 1 else fitted
    fitted[-1, 0] += _LEAD if real.any() else _LEAD_UNLABELLED
    return fitted
