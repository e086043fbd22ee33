import re

from tests.support import ROOT

PACKAGES = ("core", "color", "cypher", "graph", "lexicon", "ingest", "analysis", "names", "app")


def test_the_notice_names_every_data_file_that_ships_and_no_other():
    shipped = {
        path.relative_to(ROOT).as_posix()
        for package in PACKAGES
        for path in (ROOT / package).glob("**/data/**/*")
        if path.is_file()
    }
    assert set(re.findall(r"[\w/]+/data/[\w./-]*\w", (ROOT / "NOTICE").read_text(encoding="utf-8"))) == shipped
