import pytest

from tests.support import lacking
from versehue.errors import VersehueError
from versehue.lexicon import wordnet


def test_senses_and_content_lemmas():
    if not wordnet.DEBIAN_FOLDER.exists():
        lacking("needs wordnet-base")
    senses = wordnet.senses()
    lemmas = set(wordnet.content_lemmas(senses))
    assert {"grief", "tremble", "softly"} <= lemmas
    assert not {"boston", "ox", "ice_cream"} & lemmas
    assert senses["snow"][0].uses > senses["snow"][-1].uses
    assert all('"' not in sense.gloss for sense in senses["snow"])
    assert {sense.is_color for sense in senses["scarlet"]} == {True}
    assert {sense.is_color for sense in senses["rose"]} == {True, False}
    assert {sense.is_color for sense in senses["blood"]} == {False}


def test_a_missing_wordnet_names_the_package(tmp_path):
    with pytest.raises(VersehueError, match="Install wordnet-base"):
        wordnet.senses(tmp_path)
