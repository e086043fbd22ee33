import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

COMMAND = str(Path(sys.executable).with_name("versehue"))

# No test may reach the database that the user's shell points at.
for variable in [name for name in os.environ if name.startswith("NEO4J_")]:
    del os.environ[variable]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a VERSEHUE_HOME of its own."""
    monkeypatch.setenv("VERSEHUE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class Cli:
    """Runs the installed command in the test's environment."""

    def __call__(self, *arguments, status=0, **options):
        done = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self(*arguments, "--format", "json").stdout)

    def error(self, *arguments):
        """The one line of a command that fails."""
        (line,) = self(*arguments, status=1).stderr.splitlines()
        return line


@pytest.fixture
def cli():
    return Cli()
