"""The examples of the released docs still run."""

from tests import test_docs
from tests.released import FOLDER


def examples(page):
    return {block for language in ("sh", "python") for block in test_docs.blocks(page, language)}


def test_released_examples_run_after_the_demo(server, monkeypatch, tmp_path_factory):
    pages = sorted(FOLDER.glob("examples/*"))
    assert sum(len(examples(page)) for page in pages) == 27
    todays = set().union(*map(examples, test_docs.PAGES))
    # What today's docs hold word for word is run there. A page's blocks build on each other, so all of them run.
    for page in (page for page in pages if examples(page) - todays):
        monkeypatch.setenv("VERSEHUE_HOME", str(tmp_path_factory.mktemp("home")))
        test_docs.test_examples_run_after_the_demo(page, server, monkeypatch, tmp_path_factory.mktemp(page.stem))
