"""A scholar's other choice: from a JSON Lines file to every poet's ranks with NLTK and NumPy, and no database.

Run as `python benchmarks/script.py POEMS.jsonl.gz LEXICON.csv`. It reads every word at its z, as the paper does.
"""

import csv
import gzip
import json
import sys
from collections import Counter, defaultdict
from functools import cache

import numpy as np
from nltk import NLTKWordTokenizer, WordNetLemmatizer
from nltk.corpus import stopwords

COLORS = ["red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black", "grey", "white"]


def birank(weights):
    weights = weights[weights.any(axis=1)]
    spread = weights / np.sqrt(weights.sum(axis=1))[:, None] / np.sqrt(np.maximum(weights.sum(axis=0), 1e-12))
    works = np.full(len(weights), 1 / len(weights))
    for _ in range(200):
        colors = 0.85 * works @ spread + 0.15 / len(COLORS)
        works = 0.85 * spread @ colors + 0.15 / len(weights)
    return colors / colors.sum()


def main(poems, table):
    with open(table, encoding="utf-8") as rows:  # noqa: PTH123
        z = {row["word"]: np.array([float(row[color]) for color in COLORS]) for row in csv.DictReader(rows)}
    z = {word: values * (values >= 1.282) for word, values in z.items()}
    lemma, tokenize = cache(WordNetLemmatizer().lemmatize), NLTKWordTokenizer().tokenize
    stop, poets = set(stopwords.words("english")), defaultdict(list)
    with gzip.open(poems, "rt", encoding="utf-8") as lines:
        for poem in map(json.loads, lines):
            words = map(str.lower, tokenize(poem["text"].replace(".", " .")))
            counts = Counter(lemma(word) for word in words if word.isalpha() and word not in stop)
            poets[poem["author"]].append(sum((n * z[word] for word, n in counts.items() if word in z), np.zeros(11)))
    for poet, weights in poets.items():
        print(poet, *birank(np.array(weights)))


if __name__ == "__main__":
    main(*sys.argv[1:])
