"""Trains data/network.npz and data/senses.npz. It needs the extra `models`."""

import argparse
from pathlib import Path

import numpy as np

from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Failure
from versehue.ingest.books.shelf import read_books
from versehue.ingest.lemmas.build import likelihoods
from versehue.ingest.reader.context import NETWORK, SENSES, network
from versehue.ingest.reader.training.corpus import Corpus, prose
from versehue.ingest.reader.training.pretraining import train_network
from versehue.ingest.reader.training.senses import Trainer, read_labels
from versehue.lexicon import wordnet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("poems", nargs="+", type=Path, help="books of verse, some millions of words in all")
    parser.add_argument("--semcor", type=Path, required=True, help="SemCor as gzipped JSON Lines of `tokens`")
    parser.add_argument("--wordnet", type=Path, default=wordnet.DEBIAN_FOLDER)
    parser.add_argument("--senses-only", action="store_true", help="keep the network, after a change of labels")
    given = parser.parse_args()

    texts = []
    for outcome in read_books(given.poems, Options(author="Anyone", check_language=False)):
        if isinstance(outcome, Failure):
            parser.error(outcome.message)
        texts += [poem.text for poem in outcome.book.poems]
    corpus = Corpus([*texts, *prose(given.semcor, wordnet.senses(given.wordnet))])
    if not given.senses_only:
        np.savez_compressed(NETWORK, **train_network(corpus, likelihoods(given.wordnet)))
    np.savez_compressed(SENSES, **Trainer(corpus, network(), read_labels()).train())


if __name__ == "__main__":
    main()
