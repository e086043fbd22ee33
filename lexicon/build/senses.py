"""From the labels of colored senses to their entries."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from versehue.lexicon.build.sources import COLORS
from versehue.lexicon.labels import Label
from versehue.lexicon.senses import Kind, split_term
from versehue.lexicon.table import Entry

# The least z of a sense's first color, by its strength. Each passes one more of the paper's thresholds.
_LEAST = {1: 1.4, 2: 2.0, 3: 2.7}
_LEAST_EXPLICIT = 4.0
# "Rose" is first the flower, though the learned pink fits the color better. "Wood" is first timber.
_USUAL_LEAD = 3.0
_LEAST_SECOND, _MOST_OF_FIRST = 1.3, 0.7


def with_senses(entries: Iterable[Entry], labels: Mapping[str, Label]) -> tuple[list[Entry], list[Entry]]:
    """The words, and their senses that count. A word shares its z-scores with the sense that fits them best."""
    words = {entry.lemma: replace(entry, explicit=False) for entry in entries}
    senses: dict[str, list[Entry]] = {}

    def rank(term: str) -> tuple[float, str]:
        fit = words[split_term(term)[0]].z[COLORS.index(labels[term].colors[0])]
        return -fit - _USUAL_LEAD * (not split_term(term)[1]), term

    for term in sorted((term for term in labels if split_term(term)[0] in words), key=rank):
        (lemma, sense), label = split_term(term), labels[term]
        is_first = lemma not in senses
        z = _z_scores(words[lemma].z if is_first else (0.0,) * len(COLORS), label)
        if is_first:
            words[lemma] = replace(words[lemma], z=z, explicit=label.kind == Kind.EXPLICIT)
        places = tuple(sorted(map(COLORS.index, label.colors)))
        entry = words[lemma].of_kind(label.kind, z=z, sense=sense, shade=label.shade, counting=places)
        senses.setdefault(lemma, []).append(entry)
    return list(words.values()), [entry for some in senses.values() for entry in some]


def _z_scores(learned: tuple[float, ...], label: Label) -> tuple[float, ...]:
    """`learned`, changed no more than it takes for the label's colors to lead and to pass the threshold."""
    first, *others = map(COLORS.index, label.colors)
    top = max(*learned, _LEAST_EXPLICIT if label.kind == Kind.EXPLICIT else _LEAST[label.strength])
    z = [min(value, top - 0.1) for value in learned]
    z[first] = top
    for place in others:
        z[place] = max(min(z[place], _MOST_OF_FIRST * top), _LEAST_SECOND)
    return tuple(round(value, 3) for value in z)
