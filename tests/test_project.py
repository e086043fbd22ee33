"""The package's shape: what may import what, what the wheel holds, and the Docker files."""

import ast
import doctest
import graphlib
import importlib
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

from tests.support import ROOT
from versehue import cypher
from versehue.app.study import Study
from versehue.graph.local.jars import PINS

MAY_IMPORT = {
    "core": {"app"},
    "color": set(),
    "cypher": set(),
    "graph": {"cypher"},
    "lexicon": {"color"},
    "ingest": {"color", "graph", "lexicon"},
    "analysis": {"color", "graph", "lexicon"},
    "names": {"color"},
    "app": {"color", "cypher", "graph", "lexicon", "ingest", "analysis", "names"},
}


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_the_layers_beneath_it(folder):
    source = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py"))
    imported = set(re.findall(r"^ *(?:from|import) versehue(?:\.| import )(\w+)", source, re.MULTILINE))
    assert imported & MAY_IMPORT.keys() <= MAY_IMPORT[folder] | {folder}
    assert folder == "graph" or not re.search(r"^ *(from|import) neo4j", source, re.MULTILINE)


def modules():
    for folder in MAY_IMPORT:
        for path in sorted((ROOT / folder).rglob("*.py")):
            parts = [part for part in path.relative_to(ROOT).with_suffix("").parts if part != "__init__"]
            yield ".".join(["versehue", *parts[folder == "core" :]]), path.read_text(encoding="utf-8")


def test_no_imports_go_in_a_circle():
    sources, imports = dict(modules()), {}
    for name, source in sources.items():
        found = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
        named = {(node.module, f"{node.module}.{alias.name}") for node in found for alias in node.names}
        imports[name] = {inner if inner in sources else outer for outer, inner in named} & sources.keys()
    assert "versehue.analysis.ranks" in imports["versehue.app.study"]
    imports["versehue"].remove("versehue.app.study")  # inside open()
    graphlib.TopologicalSorter(imports).prepare()


def test_only_graph_names_a_query_and_none_is_left_unused():
    names = {path.relative_to(cypher.FOLDER).with_suffix("").as_posix() for path in cypher.FOLDER.rglob("*.cypher")}
    named = {module: names & set(re.findall(r'"(\w+/\w+)"', source)) for module, source in modules()}
    assert [module for module, found in named.items() if found and not module.startswith("versehue.graph.")] == []
    texts = "".join(path.read_text(encoding="utf-8") for path in cypher.FOLDER.rglob("*.cypher"))
    unused = names.difference(*named.values(), re.findall(r"// include (\S+)", texts))
    assert [name for name in unused if not name.startswith("library/")] == []


def test_app_only_joins_and_shows():
    shows = tuple(f"versehue.app.{name}" for name in ("cli", "web", "report", "figures", "export"))
    joining = [source for name, source in modules() if name.startswith("versehue.app") and not name.startswith(shows)]
    assert "".join(joining).count("\n") < 2000
    assert Study.__bases__ == (object,)


@pytest.mark.parametrize("name", [name for name, source in modules() if ">>> " in source])
def test_the_examples_in_docstrings(name):
    failed, tried = doctest.testmod(importlib.import_module(name))
    assert tried and not failed


def test_every_query_opens_by_saying_what_it_is():
    queries = list(cypher.FOLDER.rglob("*.cypher"))
    assert queries
    assert [path.name for path in queries if not re.match(r"// (?!include )\S", path.read_text("utf-8"))] == []


def test_help_loads_nothing_heavy():
    probe = "import sys; from versehue.app.cli.main import build; build(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "pandas", "neo4j", "rich", "httpx2", "torch"} & set(loaded)


def test_the_wheel_has_every_file_under_one_import_name(tmp_path):
    source = tmp_path / "source"
    for folder in MAY_IMPORT:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    expected = {
        "versehue/" + path.relative_to(source).as_posix().removeprefix("core/")
        for path in source.rglob("*")
        if path.is_file()
    }
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, capture_output=True, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_compose_runs_our_neo4j_on_loopback_with_no_default_password():
    neo4j = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]["neo4j"]
    version = re.search(r" org.neo4j:neo4j:(\S+)", PINS.read_text())[1]
    assert neo4j["image"] == f"neo4j:{version}-community"
    assert [port.rsplit(":", 2)[0] for port in neo4j["ports"]] == ["127.0.0.1"] * 2
    assert neo4j["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")
    assert neo4j["volumes"] and neo4j["healthcheck"]["test"]
    sent = (ROOT / "docker/Dockerfile.dockerignore").read_text().split()
    assert {f"!{folder}" for folder in MAY_IMPORT} <= set(sent)
