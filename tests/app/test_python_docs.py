"""The example notebook runs, and the pages on exploring name all that there is."""

import re

from tests import support
from versehue.app.demo import run_demo
from versehue.app.study import Study
from versehue.cypher.library import named_queries

DOCS = support.ROOT / "docs"


def test_the_notebook_runs_and_draws_a_figure(study, tmp_path):
    for name in ("nbclient", "ipykernel", "py2neo"):
        support.package(name)
    import nbformat
    from nbclient import NotebookClient

    run_demo(study)
    notebook = nbformat.read(DOCS / "examples" / "tour.ipynb", as_version=4)
    NotebookClient(notebook, startup_timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    assert all(outputs)
    assert any("image/png" in output.get("data", {}) for shown in outputs for output in shown)


def test_every_method_of_a_study_is_documented():
    documented = set(re.findall(r"`(\w+)\(", (DOCS / "python.md").read_text(encoding="utf-8"))) - {"help"}
    assert documented == {name for name in dir(Study) if not name.startswith("_")} - {"open"}


def test_every_named_query_is_documented():
    page = (DOCS / "browser.md").read_text(encoding="utf-8")
    for query in named_queries().values():
        assert f"| `{query.name}` | {', '.join(query.parameters)} | {query.answers.rstrip('.')} |" in page
