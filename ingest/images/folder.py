"""The user's own pictures, in a subfolder for each word; or saved screenshots, in a file for each word."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from versehue.ingest.images.decoding import PictureError, read_picture
from versehue.ingest.images.files import Credits, picture_files
from versehue.ingest.images.source import Pace, Picture, Search
from versehue.ingest.images.store import Store, digest_of
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.progress import note


class FolderSource:
    pace: Pace | None = None

    def __init__(self, store: Store, folder: Path) -> None:
        self._store = store
        files = picture_files(folder)
        self._credits = Credits(folder)
        nested = [path for path in files if path.parent != folder]
        self._screenshots = not nested
        if nested and len(nested) < len(files):
            note(f"Skipped: {len(files) - len(nested)} pictures in {folder} are in no word's subfolder.")
        self._lemma = Lemmatizer().lemma
        self._files: dict[str, list[Path]] = {}
        for path in nested or files:
            name = path.relative_to(folder).parts[0] if nested else path.stem
            self._files.setdefault(self._lemma(name.replace("_", " ")), []).append(path)
        self._searches: dict[str, Search] = {}
        self.words = sorted(filter(None, self._files))
        # The path is hashed because this goes into lexicons, which people publish.
        place = digest_of(os.fsencode(folder.resolve()))[:8]
        self.id = f"folder:{'screenshots' if self._screenshots else 'pictures'}-{place}"

    def search(self, words: Sequence[str]) -> Iterator[Search]:
        for word in words:
            if word not in self._searches:
                pictures = self._pictures(word)
                if self._screenshots and len(pictures) > 1:
                    note(f"Skipped: {pictures[1].origin} is a second screenshot of {word!r}.")
                is_shot = self._screenshots and pictures
                self._searches[word] = Search(None, (), pictures[0]) if is_shot else Search(len(pictures), pictures)
            yield self._searches[word]

    def close(self) -> None:
        pass

    def _pictures(self, word: str) -> tuple[Picture, ...]:
        pictures: dict[str, Picture] = {}
        for path in self._files.get(word if word in self._files else self._lemma(word), ()):
            try:
                digest = self._store.add(read_picture(path), str(path))
                pictures.setdefault(digest, self._credits.picture(path, digest))
            except PictureError as error:
                note(f"Skipped: {error}")
        return tuple(pictures.values())
