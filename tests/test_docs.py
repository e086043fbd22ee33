"""The docs are true: their examples run, their links lead somewhere, and the reference is current."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from docs.make_reference import PAGE, reference
from tests.conftest import point_at, wipe
from tests.support import ROOT
from versehue.app.demo import run_demo
from versehue.app.study import Study
from versehue.scope import DEFAULT_LENS

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "(?:sh|python)")], ids=lambda page: page.name)
def test_examples_run_after_the_demo(page, server, monkeypatch, tmp_path):
    point_at(server, monkeypatch)
    with Study.open() as study:
        # Loading the demo is the slow part, so it is kept for as long as the pages leave it alone.
        settings, works = study.settings(), study.works()
        is_plain = settings == settings | DEFAULT_LENS.chosen() | {"lexicon": "default", "overrides": ""}
        if not (is_plain and works["demo"].sum() == 362):
            wipe(server)
            run_demo(study)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    printed = ""
    for language, runner in (("sh", ["bash", "-ec"]), ("python", [sys.executable, "-c"])):
        if code := "\n".join(blocks(page, language)):
            done = subprocess.run([*runner, code], cwd=tmp_path, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
            printed += f"{done.stderr}\n{done.stdout}\n"
    # A block marked `output` quotes the examples. In it, "..." stands for anything.
    for line in "\n".join(blocks(page, "output")).splitlines():
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in line.split("..."))
        assert re.search(pattern, " ".join(printed.split())), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run `make reference`"
