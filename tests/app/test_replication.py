"""The paper's study repeated, and figures of unusual studies."""

import numpy as np
import pandas as pd
import pytest

from tests.samples import book, lexicon_of, random_book
from tests.support import ROOT
from versehue import VersehueError
from versehue.analysis import published
from versehue.analysis.replication import PUBLISHED
from versehue.app.figures.style import figure_bytes
from versehue.app.replication import replicate
from versehue.app.report.replication import markdown
from versehue.errors import NotFoundError


@pytest.fixture(scope="module")
def repeated():
    return replicate()


def test_table_5_was_copied_whole_and_passes_the_tests_made_of_the_papers_text(repeated):
    assert np.sum([list(blocks.values()) for blocks in published.TABLE_5.values()], axis=2) == pytest.approx(
        1, abs=1e-5
    )
    assert list(repeated.claims["holds"][repeated.claims["source"] == PUBLISHED]) == [True] * 8


def test_the_docs_page_is_current(repeated):
    page = (ROOT / "docs/replication.md").read_text(encoding="utf-8")
    assert page == markdown(repeated), "run `versehue replicate --page docs/replication.md`"


def test_it_gives_what_a_study_of_the_same_books_gives(study, tmp_path):
    poets = (published.LOWELL, published.JOHNSON)
    rows = [(poet, "Poems", p.title, p.text) for n, poet in enumerate(poets) for p in random_book("P", poet, n).poems]
    rows.append((poets[0], "Selected", *rows[0][2:]))
    pd.DataFrame(rows, columns=["author", "collection", "title", "text"]).to_csv(tmp_path / "p.csv", index=False)
    result = replicate([tmp_path / "p.csv"], ["default"])
    study.ingest(tmp_path / "p.csv")
    columns = ["author", "threshold", "color", "share", "low", "high"]
    ours = result.shares.query("source == 'default'")[columns].reset_index(drop=True)
    pd.testing.assert_frame_equal(ours, study.sweep(normalizer="hits")[columns])
    compared = study.compare(*poets).set_index("color").loc[result.differences["color"]]
    assert list(result.differences["p"]) == pytest.approx(list(compared["p"]))
    pd.read_csv(tmp_path / "p.csv")[:8].to_csv(tmp_path / "one.csv", index=False)
    with pytest.raises(VersehueError, match="no poem by Georgia"):
        replicate([tmp_path / "one.csv"])


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
def test_a_study_of_one_poem_with_one_color_still_has_a_report(study, tmp_path):
    with pytest.raises(NotFoundError, match="no poems yet"):
        study.report(tmp_path / "r.html")
    lexicon_of("tiny", {"blood": {"red": 3}}, {"red": "#ff0000", "sea green": "#2e8b57"})
    study.use_lexicon("tiny")
    study.add_books([book("One", "Poet A", {"Red": "blood"}), book("Two", "Poet B", {"Bare": "hill"})])
    study.report(tmp_path / "r.html", resamples=100)
    assert "None was made" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert b"Bare" in figure_bytes(study.figure("along", poem="Bare"))
