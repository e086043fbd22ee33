"""The labels and properties that versehue writes. Whatever else its nodes and edges have is the user's."""

from versehue.scope import DEFAULT_LENS
from versehue.state import State

_LENS = tuple(DEFAULT_LENS.chosen())
_CLUSTER = ("number", "name", "size", "scope", "seed", *_LENS)

NODE_PROPERTIES = {
    "Work": (
        *("id", "title", "text", "year", "genre", "tokens", "position"),
        *("opening", "digest", "word_counts", "columns", "repeats", "demo"),
    ),
    "Word": ("term", "lemma", "sense", "kind", "shade", "evidence", "confidence", "explicit", "peak", "entry"),
    "Author": ("key", "name"),
    "Collection": ("id", "key", "title", "author", "file", "source", "given", "demo"),
    "Color": ("name", "hex", "position"),
    "Analysis": ("author", "normalizer", "lexicon", "lexicon_version", *_LENS),
    "Community": (*_CLUSTER, "resolution", "modularity"),
    "Topic": (*_CLUSTER, "count", "leans_to"),
    "VersehueStudy": ("id", *State().properties()),
}
EDGE_PROPERTIES = {
    "WROTE": (),
    "IN": (),
    "CONTAINS": ("frequency",),
    "EVOKES": ("z", "ratio", "evidence"),
    "HAS_COLOR": ("weight", "score", "color"),
    "HAS_EPITHET": ("word", "frequency"),
    "RANKS": ("birank", "share"),
    "IN_COMMUNITY": ("weight",),
    "IN_TOPIC": ("weight",),
}
# What tells one node from the others with its label.
KEYS = {
    "Work": ("id", "opening"),
    "Word": ("term",),
    "Author": ("key",),
    "Collection": ("id",),
    "Color": ("name",),
    "Analysis": ("author", "normalizer", *_LENS),
    "Community": ("number", "name", "size"),
    "Topic": ("number", "name", "size"),
    "VersehueStudy": (),
}


def color_label(name: str) -> str:
    return "Color" + ("".join(filter(str.isalnum, name.title())) or "Other")
