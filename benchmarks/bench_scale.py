"""Ten times the large corpus, beside the large corpus itself, each in a new study with the default memory."""

import gzip
import json
import tempfile
from collections import defaultdict, deque
from pathlib import Path

import versehue
from benchmarks.harness import timed
from benchmarks.studies import CORPORA, command, server_peak, use_home
from versehue.scope import Selection

COPIES = ("", "Ash", "Birch", "Cedar", "Elm", "Fir", "Holly", "Larch", "Oak", "Yew")
POET = "John Keats"


def run(report):
    with tempfile.TemporaryDirectory() as folder:
        count = write_varied(varied := Path(folder, "varied.jsonl"))
        once, tenfold = _measure(CORPORA["large"]), _measure(varied)
    for step, (seconds, peak) in tenfold.items():
        report.add(step, f"{count:,} poems", seconds, "the same on large", once[step][0], peak)


def write_varied(path):
    """Each copy has other poets' names, and deals every poet's lines into her poems from another starting line."""
    poets = defaultdict(list)
    with gzip.open(CORPORA["large"], "rt", encoding="utf-8") as rows:
        for poem in map(json.loads, rows):
            poets[poem["author"]].append(poem)
    with path.open("w", encoding="utf-8") as out:
        for shift, copy in enumerate(COPIES):
            for poet, poems in poets.items():
                lines = deque(line for poem in poems for line in poem["text"].splitlines() if line.strip())
                lines.rotate(7 * shift)
                for poem in poems:
                    dealt = (lines.popleft() if line.strip() else line for line in poem["text"].splitlines())
                    print(json.dumps(poem | {"author": f"{poet} {copy}".strip(), "text": "\n".join(dealt)}), file=out)
    return len(COPIES) * sum(map(len, poets.values()))


def _measure(corpus):
    server = use_home("scale")
    server.start()
    measured = {"`ingest poems`": command("ingest", "poems", corpus)}
    measured["The server, after the ingest"] = None, server_peak(server)
    with versehue.open() as study:
        poet = Selection(author=POET)
        poem = study.poems("red", poet)["id"][0]
        lookups = {
            "By color": lambda: study.poems("red"),
            "By word": lambda: study.uses("rose"),
            "By poem": lambda: study.poem(poem),
            "By poet": lambda: study.rank(poet),
        }
        measured |= {name: (timed(lookup, 30)[0], None) for name, lookup in lookups.items()}
    measured["`compare POET rest`"] = command("compare", POET, "rest")
    measured["`lexicon use paper`"] = command("lexicon", "use", "paper")
    measured["The server, at the end"] = None, server_peak(server)
    server.stop()
    return measured
