"""Deriving words' colors from pictures, as `versehue ingest images` does."""

from collections.abc import Iterable

from versehue.ingest.images.harvest import Harvest, harvest_lemmas, lemmas_of
from versehue.ingest.images.method import MethodChoice
from versehue.ingest.images.sources import SourceChoice


def harvest(
    words: Iterable[str] | None,
    lexicon: str,
    source: SourceChoice = SourceChoice(),  # noqa: B008 (it is frozen)
    palette: str | None = None,
    *,
    lemmatize: bool = True,
    min_pictures: int | None = None,
    seed: int | None = None,
    wildtype_size: int | None = None,
    reference_wildtype: bool = False,
    refresh: bool = False,
) -> Harvest:
    """Add words to a lexicon of the user's, which is made if need be. `None` is all words of a folder.

    Options that are left out are the lexicon's own. An online source is asked only for words that it has never
    answered, unless `refresh`. If the harvest is stopped, the words that were finished are kept.
    """
    lemmas = None if words is None else lemmas_of(words) if lemmatize else list(dict.fromkeys(words))
    choice = MethodChoice(palette, min_pictures, seed, wildtype_size, reference_wildtype)
    return harvest_lemmas(lemmas, lexicon, source, choice, refresh)
