"""What each color word describes, and the things whose own color the line overrules."""

import numpy as np

from versehue.ingest.reader.context import UNIT, Tag
from versehue.ingest.reader.forms import Passage, Role
from versehue.ingest.reader.tokens import Flags, Gap, Ints

_NOUNS = (Tag.NOUN, Tag.PLURAL, Tag.NAME)
_MODIFIERS = (Tag.ADJECTIVE, Tag.PAST, Tag.GERUND)
_REACH = 4
NOWHERE = 0


def find_epithets(passage: Passage) -> tuple[Ints, Ints]:
    """Rows of a color word's place and its thing's, and the places of the words that lose their own color."""
    forms, terms = passage.forms, passage.terms
    at = np.flatnonzero(forms.named_colors(terms))
    shades = (
        at[passage.has(at - 1, Role.SHADING) & passage.is_joined(at - 1, Gap.HYPHEN) & ~passage.has(at, Role.SHADING)]
        - 1
    )
    at = np.setdiff1d(at, shades)
    # In "sea-green" the sea is green.
    likened = at[passage.tokens.gaps[at - 1] == Gap.HYPHEN]
    at = at[(passage.priors(at)[:, Tag.ADJECTIVE] > -5 * UNIT) | ~passage.has(at, Role.INFLECTED)]
    at = at[~passage.has(at, Role.POSSESSIVE | Role.NOT_AN_EPITHET)]

    things = _following(passage, at)
    for way in (_inverted, _preceding):
        left = things == NOWHERE
        things[left] = way(passage, at[left])
    is_tied = (things != NOWHERE) & (terms[things] > 0) & (forms.named_colors(terms[things]) == 0)
    ties = np.column_stack([at, things])[is_tied]

    compared = at[passage.is_joined(at) & passage.has(at + 1, Role.AS)]
    similes = np.column_stack([compared, _head(passage, compared + 1)])
    colors, described = np.vstack([ties, similes, np.column_stack([likened, likened - 1])]).T
    own = forms.own_color(terms[described]) * (forms.named_colors(terms[described]) == 0)
    agrees = own & forms.named_colors(terms[colors]) > 0
    overruled = np.setdiff1d(described[own > 0], described[agrees])
    return ties, np.union1d(overruled, shades[forms.own_color(terms[shades]) > 0])


def _following(passage: Passage, at: Ints) -> Ints:
    """The thing in "black night", "the black and starless night" and "blue-eyed"."""
    things, place, going = np.zeros_like(at), at.copy(), np.ones(len(at), bool)
    for step in range(_REACH):
        is_open = passage.has(place, Role.AND)
        going &= passage.is_joined(place, Gap.COMMA | Gap.HYPHEN)
        gap = passage.tokens.gaps[place]
        place += 1
        tags = _tags(passage, place, going)
        is_color = (passage.forms.named_colors(passage.terms[place]) > 0) | passage.has(place, Role.HUE)
        is_noun = np.isin(tags, _NOUNS) & ~is_color
        is_part = (gap == Gap.HYPHEN) & (step == 0) & (tags >= 0) & ~is_color & ~is_noun
        is_part &= passage.has(place, Role.INFLECTED) & (tags != Tag.GERUND)
        found = going & (is_part | is_noun & (gap != Gap.COMMA) & ~is_open)
        things[found] = np.where(is_part[found], place[found], _last_noun(passage, place[found]))
        is_and = passage.has(place, Role.AND) & (gap == 0) & passage.is_joined(place)
        going &= ~found & (is_color | np.isin(tags, _MODIFIERS) | is_and)
        # Beyond a comma or an "and", only a color word that stands in a phrase of its own goes on.
        going &= (gap != Gap.COMMA) & ~is_and | _opens_a_phrase(passage, at)
    return things


def _opens_a_phrase(passage: Passage, at: Ints) -> Flags:
    before = passage.has(at - 1, Role.DETERMINER | Role.POSSESSIVE | Role.PREPOSITION) & passage.is_joined(at - 1)
    return before | (passage.tokens.gaps[at - 1] & Gap.LINE > 0)


def _last_noun(passage: Passage, at: Ints) -> Ints:
    """The head of a compound, such as "summer sky", from its first noun."""
    goes_on = passage.is_joined(at, Gap.HYPHEN) & ~passage.has(at, Role.POSSESSIVE | Role.INFLECTED)
    is_noun = np.isin(_tags(passage, at + 1, goes_on), _NOUNS[:2])
    return np.asarray(at + (is_noun & (passage.forms.named_colors(passage.terms[at + 1]) == 0)))


def _head(passage: Passage, before: Ints) -> Ints:
    """The noun of the phrase that begins after each place."""
    things, place, going = np.zeros_like(before), before.copy(), np.ones(len(before), bool)
    for _ in range(_REACH):
        going &= passage.is_joined(place, Gap.HYPHEN)
        place += 1
        tags = _tags(passage, place, going)
        is_modifier = passage.has(place, Role.DETERMINER | Role.POSSESSIVE) | np.isin(tags, _MODIFIERS)
        found = going & np.isin(tags, _NOUNS) & ~is_modifier
        things[found] = _last_noun(passage, place[found])
        going &= is_modifier
    return things


def _inverted(passage: Passage, at: Ints) -> Ints:
    """The thing in "Black is the night"."""
    is_first = (passage.tokens.gaps[at - 1] > 0) | passage.has(at - 1, Role.AND | Role.DEGREE)
    is_inverted = (
        is_first & passage.is_joined(at) & passage.has(at + 1, Role.COPULA) & passage.has(at + 2, Role.DETERMINER)
    )
    things = np.zeros_like(at)
    things[is_inverted] = _head(passage, at[is_inverted] + 1)
    return things


def _preceding(passage: Passage, at: Ints) -> Ints:
    """The thing in "the night was cold and black", "mountains green" and "eyes of blue"."""
    first = at.copy()
    # Back over the words that share the color word's place.
    for _ in range(2):
        is_shaded = passage.is_joined(first - 1, Gap.HYPHEN) & passage.has(first - 1, Role.SHADING | Role.DEGREE)
        first -= is_shaded | (passage.tokens.gaps[first - 1] == Gap.HYPHEN)
        is_paired = (
            passage.has(first - 1, Role.AND) & passage.is_joined(first - 1) & passage.is_joined(first - 2, Gap.COMMA)
        )
        is_color = passage.forms.named_colors(passage.terms[first - 2]) > 0
        first -= 2 * (is_paired & (is_color | (_tags(passage, first - 2, is_paired) == Tag.ADJECTIVE)))
    is_near = passage.is_joined(first - 1)
    has_copula = is_near & passage.has(first - 1, Role.COPULA) & ~np.isin(_tags(passage, first - 1, is_near), _NOUNS)
    has_of = is_near & passage.has(first - 1, Role.OF)
    place = first - 1 - (has_copula | has_of)
    for _ in range(2):
        place -= has_copula & passage.has(place, Role.AUXILIARY | Role.DEGREE) & passage.is_joined(place)
    is_closed = (passage.tokens.gaps[at] & ~np.uint8(Gap.HYPHEN) > 0) | passage.has(at + 1, Role.STOPWORD)
    is_found = is_near & passage.is_joined(place) & (has_copula | is_closed) & ~passage.has(place, Role.POSSESSIVE)
    return np.where(np.isin(_tags(passage, place, is_found), _NOUNS), place, NOWHERE)


def _tags(passage: Passage, at: Ints, wanted: Flags) -> Ints:
    tags = np.full(len(at), -1)
    if wanted.any():
        tags[wanted] = passage.tags(at[wanted])
    return tags
