"""The package's shape: what may import what, what the wheel holds, and the Docker files."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

from tests.support import ROOT
from versehue import cypher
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
