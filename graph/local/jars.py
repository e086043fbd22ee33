"""Neo4j's jars: downloaded by Maven coordinate, and checked against pinned sums. Being GPL, they never ship."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from versehue import settings
from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.progress import note, track

PINS = Path(__file__).parents[1] / "data" / "jars.txt"
MIRROR_VARIABLE = "VERSEHUE_MAVEN_MIRROR"
_OTHER = f"Name another repository in {MIRROR_VARIABLE}, and run the same command."
_MAVEN_CENTRAL = "https://repo.maven.apache.org/maven2"


@dataclass(frozen=True)
class Jar:
    sha256: str
    coordinate: str

    @property
    def file_name(self) -> str:
        return self.coordinate.replace(":", "-") + ".jar"

    @property
    def address(self) -> str:
        """Within a Maven repository."""
        group, artifact, version, *classifier = self.coordinate.split(":")
        return f"{group.replace('.', '/')}/{artifact}/{version}/{'-'.join([artifact, version, *classifier])}.jar"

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
            _download(missing, folder)
    return folder


def _download(jars: list[Jar], folder: Path) -> None:
    from versehue.downloads import Downloader, PassingError

    repository = os.environ.get(MIRROR_VARIABLE, "").rstrip("/") or _MAVEN_CENTRAL
    web = Downloader("Maven Central" if repository == _MAVEN_CENTRAL else "Your Maven mirror", 2**28, 3600)

    def fetch(jar: Jar) -> None:
        answer = web.get(f"{repository}/{jar.address}")
        if not answer.is_success:
            raise VersehueError(f"{web.service} refused Neo4j's {jar.coordinate} (HTTP {answer.status_code}). {_OTHER}")
        if hashlib.sha256(answer.content).hexdigest() != jar.sha256:
            raise PassingError(f"{jar.coordinate} arrived with the wrong checksum, perhaps as a network's sign-in page")
        with replacing(folder / jar.file_name) as scratch:
            scratch.write_bytes(answer.content)

    try:
        with ThreadPoolExecutor(8) as pool, closing(web):
            list(track(pool.map(lambda jar: web.retried(lambda: fetch(jar)), jars), "Neo4j", len(jars)))
    except PassingError as error:
        raise VersehueError(f"Could not download Neo4j: {error}. {error.remedy}: it resumes.") from error
