"""Text-to-image search with SigLIP over any folder of pictures, offline."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from versehue.color.spaces import Floats
from versehue.errors import VersehueError
from versehue.ingest.images.decoding import PictureError, decode_picture, read_picture
from versehue.ingest.images.files import Credits, picture_files
from versehue.ingest.images.source import PICTURES_PER_WORD, Pace, Picture, Search
from versehue.ingest.images.store import Store, digest_of
from versehue.lexicon.embeddings import embed_images, embed_texts
from versehue.progress import note, track


class LibrarySource:
    """A word's pictures are the 30 nearest to it, however far those are: every word finds something."""

    pace: Pace | None = None

    def __init__(self, store: Store, folder: Path) -> None:
        self._store = store
        files = picture_files(folder)
        self._credits = Credits(folder)
        paths: dict[str, Path] = {}
        for path in track(files, "Reading the library", len(files)):
            try:
                paths.setdefault(digest_of(read_picture(path)), path)
            except PictureError as error:
                note(f"Skipped: {error}")
        faults = store.readings("fault", paths, lambda digests: (_fault(paths[d]) for d in digests))
        for digest in filter(faults.get, paths):
            note(f"Skipped: {paths[digest]}{faults[digest]}")
        digests = sorted(digest for digest in paths if not faults[digest])
        if len(digests) <= PICTURES_PER_WORD:
            raise VersehueError(
                f"{folder} has {len(digests)} usable pictures, and each word takes {PICTURES_PER_WORD}. "
                "A library needs some hundreds. For a few pictures of each word, use --source folder."
            )
        self._paths = [paths[digest] for digest in digests]
        self._kept: dict[int, Picture] = {}
        self.id = f"library:{digest_of(''.join(digests).encode())[:12]}"

    def search(self, words: Sequence[str]) -> Iterator[Search]:
        for similarity in embed_texts(words) @ self._vectors.T:
            best = np.argpartition(-similarity, PICTURES_PER_WORD)[:PICTURES_PER_WORD]
            ranked = best[np.lexsort((best, -similarity[best]))].tolist()
            yield Search(PICTURES_PER_WORD, tuple(map(self._picture, ranked)))

    def close(self) -> None:
        pass

    @cached_property
    def _vectors(self) -> Floats:
        # Sums of half-precision products are all but exact in double precision, so ranks never depend
        # on the machine or on which words are searched together.
        return embed_images(self._paths, _open).astype(np.float64)

    def _picture(self, row: int) -> Picture:
        if row not in self._kept:
            path = self._paths[row]
            self._kept[row] = self._credits.picture(path, self._store.add(read_picture(path), str(path)))
        return self._kept[row]


def _open(path: Path) -> Image.Image:
    return decode_picture(read_picture(path), str(path))


def _fault(path: Path) -> str:
    """What is wrong with a picture, without its name, which another copy would not share."""
    try:
        decode_picture(read_picture(path), "")
    except PictureError as error:
        return str(error)
    return ""
