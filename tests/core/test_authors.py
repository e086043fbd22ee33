import pytest
from hypothesis import given
from hypothesis import strategies as st

from versehue.authors import author_key, display_name


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Lowell, Amy, 1874-1925", "Amy Lowell"),
        ("AMY  LOWELL.", "Amy Lowell"),
        ("LOWELL, Amy", "Amy Lowell"),
        ("Amy Lowell (1874–1925)", "Amy Lowell"),
        ("H. D.", "H. D."),
        ("H. D. (Hilda Doolittle), 1886-1961", "H. D. (Hilda Doolittle)"),
        ("CLAUDE MCKAY", "Claude McKay"),
        ("CLAUDE McKAY", "Claude McKay"),
        ("De la Mare, Walter, 1873-1956", "Walter de la Mare"),
        ("WALTER DE LA MARE", "Walter de la Mare"),
        ("Cotter, Joseph S., Jr., 1895-1919", "Joseph S. Cotter, Jr."),
        ("JOSEPH S. COTTER, JR.", "Joseph S. Cotter, Jr."),
        ("Du Bois, W. E. B. (William Edward Burghardt), 1868-1963", "W. E. B. Du Bois"),
        ("Byron, George Gordon Byron, Baron, 1788-1824", "George Gordon Byron"),
        ("Byron, Lord", "Lord Byron"),
        ("Alfred, Lord Tennyson", "Alfred, Lord Tennyson"),
        ("EMILY BRONTË", "Emily Brontë"),
        ("ARTHUR O'SHAUGHNESSY", "Arthur O'Shaughnessy"),
        ("Virgil, 70 BCE-19 BCE", "Virgil"),
        ("William Wordsworth, Samuel Taylor Coleridge", "William Wordsworth, Samuel Taylor Coleridge"),
        ("e. e. cummings", "e. e. cummings"),
        ("Poet 1900", "Poet 1900"),
    ],
)
def test_display_name(typed, shown):
    assert display_name(typed) == shown


@pytest.mark.parametrize(
    "spellings",
    [
        ("Lowell, Amy, 1874-1925", "AMY LOWELL", "amy lowell"),
        ("H. D.", "H.D.", "HD", "H. D. (Hilda Doolittle), 1886-1961"),
        ("Emily Brontë", "Emily Bronte", "Bronte\u0308, Emily"),
        ("Alfred, Lord Tennyson", "Alfred Lord Tennyson", "Tennyson, Alfred Tennyson, Baron, 1809-1892"),
        ("Walter Scott (Sir)", "Sir Walter Scott", "Scott, Walter, Sir, 1771-1832"),
        ("W.E.B. DuBois", "Du Bois, W. E. B."),
    ],
)
def test_spellings_of_one_poet_share_a_key(spellings):
    assert len(set(map(author_key, spellings))) == 1


def test_different_poets_stay_apart():
    names = ["Joseph Cotter, Jr.", "Joseph Cotter, Sr.", "Joseph Cotter", "Poet 1", "Poet 2", "???", "李白"]
    names += ["Anonymous (Irish)", "Anonymous (Scots)", "Mrs. Henry Wood", "Henry Wood"]
    assert len(set(map(author_key, names))) == len(names)


@given(st.lists(st.sampled_from(["Amy", "LOWELL", ",", "Jr.", "de", "H.", "1874-1925", "(Sir)"]), min_size=1))
def test_a_name_as_shown_is_the_same_poet(words):
    typed = " ".join(words).replace(" ,", ",")
    assert author_key(display_name(typed)) == author_key(typed)
