"""Small model-written books and a lexicon of made-up numbers, for tests of the graph."""

import random

from versehue.lexicon.catalog import own_path
from versehue.lexicon.table import Entry, write_lexicon
from versehue.records import Book, Poem
from versehue.terms import BASIC_COLORS

# Nouns that are their own lemmas.
NOUNS = [
    "apple",
    "ash",
    "barn",
    "berry",
    "blood",
    "bone",
    "brick",
    "cloud",
    "coal",
    "corn",
    "crow",
    "dust",
    "ember",
    "fern",
    "field",
    "flame",
    "fog",
    "grape",
    "grass",
    "harbor",
    "hill",
    "ink",
    "iron",
    "lake",
    "lamp",
    "lemon",
    "lilac",
    "meadow",
    "milk",
    "moon",
    "moss",
    "night",
    "ocean",
    "pearl",
    "plum",
    "rain",
    "river",
    "salt",
    "sand",
    "sky",
    "smoke",
    "snow",
    "stone",
    "straw",
    "sun",
    "tree",
    "violet",
    "wheat",
    "wine",
    "wolf",
]


def book(title, author, poems, source=None, **common):
    """`poems` maps titles to texts, or is a list of such pairs."""
    pairs = poems.items() if isinstance(poems, dict) else poems
    made = tuple(Poem(author, name, text, **common) for name, text in pairs)
    return Book(title, author, source or f"/books/{author}/{title}.txt", made)


def random_book(title, author, seed, poems=8, longest=60):
    rng = random.Random(seed)
    texts = (" ".join(rng.choices(NOUNS, k=rng.randint(5, longest))) for _ in range(poems))
    return book(title, author, {f"{title} {number}": text for number, text in enumerate(texts)})


def lexicon_of(name, scores, colors=BASIC_COLORS):
    """`scores` maps lemmas to {color: z}. Words that start with "s" are inferred, and color names are explicit."""
    entries = [
        Entry(
            lemma,
            tuple(float(z.get(color, -0.5)) for color in colors),
            None,
            "inferred" if lemma.startswith("s") else "observed",
            explicit=lemma in ("violet", "lilac", *colors),
        )
        for lemma, z in scores.items()
    ]
    return write_lexicon(own_path(name), name, colors, entries, {})


def random_lexicon(name, seed):
    rng = random.Random(seed)
    return lexicon_of(
        name, {noun: {color: round(rng.gauss(0.2, 1.2), 6) for color in BASIC_COLORS} for noun in NOUNS[:-2]}
    )


def cypher(study, query, **parameters):
    with study.graph.session() as session:
        return [tuple(record.values()) for record in session.run(query, parameters)]


def snapshot(study):
    """Every node and relationship with its properties, in a form that does not depend on the order of writing."""

    def frozen(labels, properties):
        return repr((sorted(labels), sorted(properties.items())))

    # The journal and the revision are history, which two ways to the same study do not share.
    found = cypher(study, "MATCH (n:!VersehueUndo) RETURN elementId(n), labels(n), n {.*, revision: null}")
    nodes = {node: frozen(labels, properties) for node, labels, properties in found}
    edges = cypher(study, "MATCH (a)-[r]->(b) RETURN elementId(a), type(r), properties(r), elementId(b)")
    return sorted(nodes.values()), sorted((nodes[a], frozen([kind], more), nodes[b]) for a, kind, more, b in edges)
