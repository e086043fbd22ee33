import pytest

from tests.support import lacking, package
from versehue.errors import VersehueError
from versehue.lexicon import wordnet


def test_senses_and_content_lemmas():
    if not wordnet.DEBIAN_FOLDER.exists():
        lacking("needs wordnet-base")
    package("nltk")
    senses = wordnet.senses(words=("grief", "tremble", "softly", "boston", "ox", "snow", "rose"))
    lemmas = set(wordnet.content_lemmas(senses))
    assert {"grief", "tremble", "softly"} <= lemmas
    assert not {"boston", "ox"} & lemmas
    assert senses["snow"][0].uses > senses["snow"][-1].uses
    assert all('"' not in sense.gloss for sense in senses["snow"])
    assert any(sense.examples for sense in senses["snow"] + senses["rose"])


def test_a_missing_wordnet_names_the_package(tmp_path):
    with pytest.raises(VersehueError, match="Install wordnet-base"):
        wordnet.senses(tmp_path)
