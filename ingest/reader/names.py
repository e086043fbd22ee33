"""People's names that are also words with a color: Rose, Mr. Brown."""

import numpy as np

from versehue.ingest.reader.context import UNIT, Scores, Tag
from versehue.ingest.reader.forms import Passage, Role
from versehue.ingest.reader.tokens import Flags, Gap, Ints

# How much better than any other tag a name must fit the line, in log odds; then what adds to that.
_WITHIN_A_LINE, _AT_ITS_START, _NAMED_ELSEWHERE = -1.0, 1.0, -3.0
_OF_A_FAMILY, _A_NICKNAME, _AMONG_CAPITALS, _AFTER_O, _AFTER_AN_HONOR = 1.0, 2.0, 1.5, 4.0, -2.0
_LONGEST_ABBREVIATION = 4


def find_names(passage: Passage) -> Ints:
    """The places of names among the words with a color. Night and Spring, who are only personified, keep theirs."""
    tokens, has = passage.tokens, passage.has
    at = np.flatnonzero(tokens.capitals & (passage.forms.own_color(passage.terms) > 0))
    is_first = (tokens.gaps[at - 1] & ~np.uint8(Gap.COMMA | Gap.HYPHEN)) > 0
    is_given = _is_given(passage, at)
    is_borne = is_given | has(at, Role.FAMILY | Role.RESPELLED)
    is_determined = passage.is_joined(at - 1) & has(at - 1, Role.DETERMINER)
    after_capital = tokens.capitals[at - 1] & passage.is_joined(at - 1) & ~has(at - 1, Role.POSSESSIVE)

    after_name = after_capital & _is_proper(passage, at - 1) & ~has(at - 1, Role.NATION) & ~has(at, Role.PLACE)
    before_name = tokens.capitals[at + 1] & passage.is_joined(at) & _is_proper(passage, at + 1)
    sure = _is_titled(passage, at) | after_name & (is_borne | ~has(at, Role.PERSONIFIED))
    sure |= before_name & ~has(at, Role.POSSESSIVE) & (is_given | ~is_first & (~is_determined | has(at, Role.TITLE)))
    # In "Lily Brown" each word vouches for the other.
    is_pair = after_capital & _is_given(passage, at - 1) & is_borne & ~has(at - 2, Role.DETERMINER)

    needed = np.where(is_first, _AT_ITS_START, _WITHIN_A_LINE)
    needed += np.select([is_given, is_borne], [0, _OF_A_FAMILY], _A_NICKNAME)
    needed += _AMONG_CAPITALS * _capitalizes_nouns(passage)[tokens.texts[at]] + _AFTER_O * has(at - 1, Role.APOSTROPHE)
    needed += _AFTER_AN_HONOR * (is_pair | after_capital & has(at - 1, Role.HONOR))
    fit, asked = np.full(len(at), -np.inf), ~sure & ~is_determined
    fit[asked] = _fit(passage, at[asked])
    found = sure | (fit > needed) & (is_pair | ~has(at, Role.PERSONIFIED))

    # A word that is once a name in a text is likely to be one again.
    words = tokens.texts[at] * len(passage.forms.terms) + passage.terms[at]
    found |= np.isin(words, words[found]) & (fit > _NAMED_ELSEWHERE)
    return np.union1d(at[found], np.intersect1d(at, at[found & is_pair] - 1))


def _fit(passage: Passage, at: Ints) -> Scores:
    """The log odds of a name at each place, against the best tag that its word can have."""
    scores = passage.tag_scores(at) / UNIT
    others = np.where(passage.priors(at) > -4 * UNIT, scores, -np.inf)
    others[:, Tag.NAME] = scores[:, Tag.NOUN]
    return np.asarray(scores[:, Tag.NAME] - others.max(axis=1))


def _is_given(passage: Passage, at: Ints) -> Flags:
    return passage.has(at, Role.GIVEN) & ~passage.has(at, Role.INFLECTED)


def _is_titled(passage: Passage, at: Ints) -> Flags:
    tokens = passage.tokens
    is_short = tokens.ends[at - 1] - tokens.starts[at - 1] < _LONGEST_ABBREVIATION
    is_next = passage.is_joined(at - 1) | is_short & passage.is_joined(at - 1, Gap.STOP)
    return is_next & tokens.capitals[at - 1] & passage.has(at - 1, Role.TITLE) & ~passage.has(at - 1, Role.POSSESSIVE)


def _is_proper(passage: Passage, at: Ints) -> Flags:
    """Whether these words are names wherever they stand, or are unknown."""
    return np.asarray((passage.priors(at)[:, Tag.NAME] > -UNIT) & ~passage.has(at, Role.STOPWORD))


def _capitalizes_nouns(passage: Passage) -> Flags:
    """By text: whether it gives capitals to common words, as Milton and Dickinson do."""
    tokens = passage.tokens
    at = np.flatnonzero(passage.terms[1:] * (tokens.gaps[:-1] <= Gap.COMMA)) + 1
    capitals = at[tokens.capitals[at]]
    common = capitals[~_is_proper(passage, capitals) & ~passage.has(capitals, Role.GIVEN | Role.TITLE | Role.HONOR)]
    words, some = (np.bincount(tokens.texts[places], minlength=tokens.texts.max() + 1) for places in (at, common))
    return np.asarray(some > 1 + words / 12)
