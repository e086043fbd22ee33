import pytest

from versehue.namesakes import alike, could_be_one


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Angelina W. Grimke", "Angeline Grimké"),
        ("W. B. Yeats", "William Butler Yeats"),
        ("WB YEATS", "Yeats, William Butler, 1865-1939"),
        ("Walter Scott (Sir)", "Sir Walter Scott"),
        ("Walt Whitman", "Walter Whitman"),
        ("H. D.", "Hilda Doolittle"),
        ("Emily Dickenson", "Emily Dickinson"),
        ("Lord Byron", "George Gordon Byron"),
    ],
)
def test_one_poet(name, other):
    assert could_be_one(name, other) and could_be_one(other, name) and len(alike([name, other, "Ann Ash"])) == 1


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Robert Browning", "Elizabeth Barrett Browning"),
        ("James Weldon Johnson", "James Edward Johnson"),
        ("Anne Brontë", "Emily Brontë"),
        ("Poet A", "Poet B"),
        ("John Clare", "John Carr"),
        ("???", "Ann Ash"),
    ],
)
def test_two_poets(name, other):
    assert not could_be_one(name, other) and not alike([name, other])
