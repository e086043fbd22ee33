"""Trains the model that finds where poems start: python -m versehue.ingest.books.training FOLDER...

Each folder holds a folder for each book, named as `data/keys.tsv.gz` names it, with its text, its HTML or both.
"""

import argparse
from pathlib import Path

from versehue.ingest.books.split.model import MODEL
from versehue.ingest.books.training.examples import examples
from versehue.ingest.books.training.fitting import fit, write_model
from versehue.ingest.books.training.keys import KEYS, read_keys
from versehue.progress import note, track


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--keys", type=Path, default=KEYS)
    parser.add_argument("--output", type=Path, default=MODEL)
    given = parser.parse_args(arguments)
    keys = read_keys(given.keys)
    found = (path for folder in given.folders for path in folder.glob("*/*") if path.stem == path.parent.name)
    paths = sorted((path for path in found if path.stem in keys), key=lambda path: path.name)
    if not paths:
        parser.error("none of the keyed books is in these folders")
    if missing := keys.keys() - {path.stem for path in paths}:
        note(f"Training without {len(missing)} of the {len(keys)} keyed books, such as {min(missing)}.")
    rows = [
        example for path in track(paths, "Reading books", len(paths)) for example in examples(path, keys[path.stem])
    ]
    write_model(fit(rows), given.output)
    note(f"Wrote {given.output}, from {len(paths)} files.")


if __name__ == "__main__":
    main()
