import pytest

from versehue.errors import VersehueError
from versehue.lexicon.overrides import MAX_CHARACTERS, Overrides, parse_overrides


def test_every_kind_of_rule():
    text = """
        # My study
        Rose, Lily: none   # people
        Sea : Blue and gray.
        blood: red 2,5, brown (1.5); blue=-1
        Stopwords: thing, seem say
        wuz, wus = was
    """
    overrides = parse_overrides(text, "mine.txt")
    assert overrides.text == text
    assert {word: setting.colors for (word, _), setting in overrides.settings.items()} == {
        "rose": {},
        "lily": {},
        "sea": {"blue": 3, "grey": 3},
        "blood": {"red": 2.5, "brown": 1.5, "blue": -1},
    }
    assert overrides.stopwords == {"thing", "seem", "say"}
    assert overrides.spellings == {"wuz": "was", "wus": "was"}


def test_empty_text_overrides_nothing():
    assert parse_overrides("", "overrides") == Overrides()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rose", "is no rule"),
        ("rose:", "is no rule"),
        ("wild rose: red", "not one word"),
        ("gimme = give me", "not one word"),
        ("rose: 3", "is no color"),
        ("rose: red 1000", "beyond a z-score"),
        ("sea: green", "another value"),
        ("rose = none", "with a colon"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(VersehueError, match=f"mine.txt, line 2: .*{cause}"):
        parse_overrides(f"sea: blue\n{line}", "mine.txt")


@pytest.mark.usefixtures("capped")
def test_the_limit_of_size():
    assert not parse_overrides("#" * MAX_CHARACTERS, "mine.txt").settings
    with pytest.raises(VersehueError, match="limit"):
        parse_overrides("#" * (MAX_CHARACTERS + 1), "mine.txt")
