"""New names: the network proposes many, and the one whose words best fit the color is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from versehue.color.basic_terms import term_shares
from versehue.color.spaces import Floats, srgb_to_lab
from versehue.names import phrases
from versehue.names.decency import is_decent
from versehue.names.features import Singles
from versehue.names.model import Model
from versehue.names.notation import Rgb
from versehue.names.phrases import CENTER
from versehue.names.prefixes import Indexes
from versehue.names.spelling import spell
from versehue.names.text import positions, words_of
from versehue.names.vocabulary import SMALL_WORDS, NoNewNameError, Role, Vocabulary, guides
from versehue.progress import track

CANDIDATES = 24
_COLORS_A_BATCH = 64
_MOST_FAILURES = 20
# Few names have the most vivid colors, and the network repeats those; so it is shown the color toned down.
_TONE = 0.6
_GREY, _OVERSHOOT = np.array([65, 0, 0]), 1.12
# A candidate's cost is its color difference, plus these.
_ANCHOR_COST, _WORD_COST = 0.1, 1.0
# For each color word after the first, as in "Violet Indigo Purple".
_HEAPING_COST = 1.5
# A name likelier than this (in log-probability) is one that neighboring colors would get too.
_OBVIOUS_FROM, _OBVIOUS_COST = -9.7, 3.0


@dataclass(frozen=True)
class Drafts:
    """What `spell` needs for CANDIDATES names of each color, and where in each name the anchor stands."""

    shown: Floats
    guides: Floats
    plans: Indexes
    draws: Floats
    anchors: Indexes


def invent_names(
    model: Model, vocabulary: Vocabulary, colors: Sequence[Rgb], count: int, temperature: float, seed: int
) -> list[list[str]]:
    """`count` different names for each color. They depend on that color and the seed, not on the others."""
    names: dict[Rgb, list[str]] = {color: [] for color in colors}
    # Like colors begin their names alike, which `spell` turns to account.
    ordered = sorted(names, key=lambda color: [value // 52 for value in color])
    starts = range(0, len(ordered), _COLORS_A_BATCH)
    for start in track(starts, "Naming", len(starts)) if len(starts) > 1 else starts:
        for turn in range(count):
            waiting = ordered[start : start + _COLORS_A_BATCH]
            for failures in range(_MOST_FAILURES):
                # A cold network keeps to the names that it was taught, so each further try is warmer.
                warmth = max(temperature, 0.05) + 0.1 * failures
                drafts = draft(vocabulary, waiting, (seed, turn, failures))
                gains = model.network.condition(drafts.shown).repeat(CANDIDATES, axis=0)
                spelled = spell(
                    model.network,
                    vocabulary.trie,
                    gains,
                    vocabulary.uses,
                    drafts.guides,
                    drafts.plans,
                    drafts.draws,
                    warmth,
                )
                for color, candidates in zip(waiting, ranked(vocabulary, waiting, drafts, *spelled), strict=True):
                    allowed = (n for n in candidates if n not in names[color] and is_allowed(model, n))
                    names[color] += [name] if (name := next(allowed, None)) else []
                if not (waiting := [color for color in waiting if len(names[color]) == turn]):
                    break
            else:
                raise NoNewNameError("These words make too few new names. Give more words, or ask for fewer names.")
    return [names[color] for color in colors]


def is_allowed(model: Model, name: str) -> bool:
    """It is new and decent, and does not repeat itself as "Sea Seafoam" does."""
    words = words_of(name)
    is_new = positions(model.seen, [" ".join(words)])[0] < 0
    return bool(is_new) and len({word[:3] for word in words}) == len(words) and is_decent(name)


def draft(vocabulary: Vocabulary, colors: Sequence[Rgb], seeds: tuple[int, ...]) -> Drafts:
    owners = np.repeat(np.arange(len(colors)), CANDIDATES)
    shape = (CANDIDATES, 1 + vocabulary.forms.shape[1] * (vocabulary.trie.longest + 1))
    draws = np.vstack([np.random.default_rng([*color, *seeds]).random(shape) for color in colors])
    forms = vocabulary.forms[np.searchsorted(vocabulary.form_chances.cumsum()[:-1], draws[:, 0])]
    plans = np.where(forms < 0, -1, len(Role) * owners[:, None] + forms)
    weights = guides(vocabulary, _aim(colors), term_shares(colors)).reshape(-1, len(vocabulary.words))
    shown = 128 + _TONE * (np.array(colors) - 128)
    return Drafts(shown, weights, plans, draws[:, 1:], (forms == Role.ANCHOR).argmax(axis=1))


def ranked(
    vocabulary: Vocabulary, colors: Sequence[Rgb], drafts: Drafts, names: Indexes, logs: Floats
) -> Iterator[Iterator[str]]:
    """For each color, its candidates from best to worst."""
    lab = np.repeat(_aim(colors), CANDIDATES, axis=0)
    centers, uses = vocabulary.rows[names, CENTER], vocabulary.uses[names]
    present = (names >= 0) & ~vocabulary.is_small[names]
    # Every word has a say in the color that a reader pictures; a rare word's color is less sure.
    say = (present * uses / (uses + 3))[..., None]
    costs = (
        phrases.difference(lab, (say * centers).sum(axis=1) / say.sum(axis=1))
        + _ANCHOR_COST * phrases.difference(lab, centers[np.arange(len(lab)), drafts.anchors])
        + _WORD_COST * (names >= 0).sum(axis=1)
        + _HEAPING_COST * (present & vocabulary.is_plain[names]).sum(axis=1).clip(1)
        + _OBVIOUS_COST * np.maximum(logs - _OBVIOUS_FROM, 0)
    )
    orders = costs.reshape(len(colors), -1).argsort(axis=1, kind="stable")
    for candidates, order in zip(names.reshape(len(colors), CANDIDATES, -1), orders, strict=True):
        yield (_titled([vocabulary.words[n] for n in name if n >= 0]) for name in candidates[order].tolist())


def _aim(colors: Sequence[Rgb]) -> Singles:
    """A little further from grey than the color, since readers picture words more tamely than paints do."""
    return np.asarray(_GREY + _OVERSHOOT * (srgb_to_lab(colors) - _GREY), np.float32)


def _titled(words: list[str]) -> str:
    return " ".join(word if word in SMALL_WORDS else word.capitalize() for word in words)
