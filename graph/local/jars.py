"""Neo4j's jars: downloaded by Maven coordinate, and checked against pinned sums. Being GPL, they never ship."""

import hashlib
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from versehue import settings
from versehue.errors import VersehueError
from versehue.progress import note, track

PINS = Path(__file__).parents[1] / "data" / "jars.txt"
MIRROR_VARIABLE = "VERSEHUE_MAVEN_MIRROR"
_ATTEMPTS = 3


@dataclass(frozen=True)
class Jar:
    sha256: str
    coordinate: str

    @property
    def file_name(self) -> str:
        return self.coordinate.replace(":", "-") + ".jar"

    def is_at(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def provide_jars(pins: Path = PINS, only: str = "") -> Path:
    """The folder of the pinned jars, after fetching any that is missing or damaged and has `only` in its name."""
    listing = pins.read_text(encoding="utf-8")
    jars = [Jar(*line.split()) for line in listing.splitlines() if only in line and not line.startswith("#")]
    folder = settings.cache() / "neo4j" / hashlib.sha256(listing.encode()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"):
        if missing := [jar for jar in jars if not jar.is_at(folder / jar.file_name)]:
            note(f"Downloading Neo4j Community, once ({len(missing)} files, up to 140 MB).")
            with ThreadPoolExecutor(8) as pool:
                list(track(pool.map(lambda jar: _fetch(jar, folder), missing), "Neo4j", len(missing)))
    return folder


def _fetch(jar: Jar, folder: Path) -> None:
    from jgo.maven import MavenContext
    from requests import RequestException

    group, artifact, version, *classifier = jar.coordinate.split(":")
    mirror = os.environ.get(MIRROR_VARIABLE, "").rstrip("/")
    for _ in range(_ATTEMPTS):
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            maven = MavenContext(
                repo_cache=Path(scratch), local_repos=[], remote_repos={"mirror": mirror} if mirror else None
            )
            try:
                path = maven.project(group, artifact).at_version(version).artifact(*classifier).resolve()
            except RequestException:
                cause = "the connection failed"
            except RuntimeError:
                cause = "the repository refused it"
            else:
                if jar.is_at(path):
                    path.replace(folder / jar.file_name)
                    return
                cause = "it arrived with the wrong checksum"
    raise VersehueError(
        f"Could not download Neo4j's {artifact} {version}: {cause}. Check your internet connection "
        f"(or {MIRROR_VARIABLE}) and run the command again; it resumes."
    )
