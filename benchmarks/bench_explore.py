"""Each view of the reading room and each named query, on the large corpus beside the paper's."""

import io
import itertools
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.harness import SHARED, Report, timed
from benchmarks.studies import loaded
from versehue.app.study import Study
from versehue.app.web import reading_room
from versehue.cypher.library import named_queries
from versehue.graph.projection import SHRINKAGE
from versehue.ingest.drops import tray

DROPPED = SHARED / "corpora/books/leaves-of-grass.txt"
VIEWS = {
    "home": "/",
    "poems by color": "/poems?color=red",
    "poems by phrase": "/poems?color=dusty+rose",
    "poems by two colors": "/poems?color=red&color=white",
    "poems at another threshold": "/poems?color=red&threshold=2",
    "poem": "/poems/{poem}",
    "a poem's palette": "/palette?poem={poem}",
    "word": "/words/{word}",
    "like poems": "/poems/{poem}/similar",
    "a word in its line": "/poems/{poem}/words/{start}",
    "poets": "/poets",
    "poets at another threshold": "/poets?threshold=2",
    "poet": "/poets/{author}",
    "compare": "/compare?a={author}&b={other}",
    "does it hold": "/holds?a={author}&b={other}",
    "a poet's signature": "/signature?author={author}",
    "every signature": "/signature",
    "amount": "/amount",
    "lines": "/lines?color=red",
    "a poet's lines as CSV": "/csv/lines?color=red&author={author}",
    "passages": "/passages?color=red",
    "epithets": "/epithets",
    "timeline": "/timeline",
    "paste": "/paste",
    "groups": "/groups",
    "corrections": "/corrections",
    "books": "/books",
    "a dropped book": "/books/dropped/{drop}",
    "the plan": "/books/plan",
    "downloads": "/downloads",
    "wheel": "/wheel",
}
# What a user would write for the same answer without the stored projection and its index.
PLAIN_CYPHER = """
MATCH (:Color {name: 'red'})<-[e:EVOKES]-(:Word)<-[c:CONTAINS]-(work:Work)
WHERE e.z >= 1.282 AND work.repeats IS NULL
WITH work, sum(c.frequency * e.z) AS weight
RETURN work.id AS id ORDER BY round(weight / (work.tokens + $shrinkage), 10) DESC, id LIMIT 20
"""


def run(report: Report) -> None:
    on_paper = _steps(loaded("paper"))
    large = loaded("large")
    with _dated(large):
        for name, step in _steps(large).items():
            # The two take turns, so that both meet the same machine. A quick step gets more runs, to warm the servers.
            pair = (step, on_paper[name])
            runs = [[timed(work)[0] for work in pair] for _ in range(2)]
            runs += [[timed(work)[0] for work in pair] for _ in range(min(40, int(0.6 / sum(runs[1]))))]
            seconds, paper_seconds = map(min, zip(*runs, strict=True))
            report.add(name, "large", seconds, "the same on the paper's corpus", paper_seconds)
    seconds, ours = timed(lambda: large.query("poems-by-color", {"color": "red"}), 3)
    plain_seconds, plain = timed(lambda: large.query(PLAIN_CYPHER, {"shrinkage": SHRINKAGE}), 3)
    assert ours["id"].tolist() == plain["id"].tolist()
    report.add("query poems-by-color", "large", seconds, "plain Cypher over the words", plain_seconds)


@contextmanager
def _dated(study: Study) -> Iterator[None]:
    """The large corpus has no years, so for the timeline each poet's poems get that of her fortieth birthday."""
    lives = pd.read_csv(SHARED / "corpora/large/life-dates.csv").dropna(subset="born")
    with tempfile.TemporaryDirectory() as folder:
        table = lives[["author"]].assign(year=lives["born"].astype(int) + 40)
        table.to_csv(path := Path(folder, "years.csv"), index=False)
        study.add_metadata(path)
    try:
        yield
    finally:
        study.remove_metadata("year")


def _steps(study: Study) -> dict[str, Callable[[], object]]:
    # Like for like: a poem of 150 content words, and the two poets nearest Lowell and Johnson in size.
    works, poets = study.works(repeats=False), study.query("poets").set_index("author")["tokens"]
    author, other = ((poets - tokens).abs().idxmin() for tokens in (55_000, 6_000))
    own = works[works["author"] == author].set_index("id")["tokens"]
    values = study.example_parameters() | {"author": author, "other": other, "color": "red", "word": "rose"}
    values["poem"] = (own - 150).abs().idxmin()
    poem = study.poem(values["poem"])
    tray.take([(DROPPED.name, io.BytesIO(DROPPED.read_bytes()))])
    places = values | {"start": poem.tints[0].start, "drop": tray.drops()[0].id}
    client, fresh, home = reading_room.create_app(study).test_client(), itertools.count(), os.environ["VERSEHUE_HOME"]
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {client.application.config['KEY']}"

    def view(address: str) -> None:
        if address == "/paste":
            answer = client.post(address, data={"text": poem.text}, follow_redirects=True)
        else:
            # An address that is new each time, or the answer that is kept for Back would be timed.
            answer = client.get(f"{address}{'&' if '?' in address else '?'}run={next(fresh)}")
        assert answer.status_code == 200, answer.text

    steps = {f"view {name}": partial(view, address.format(**places)) for name, address in VIEWS.items()}
    for name, query in named_queries().items():
        steps[f"query {name}"] = partial(study.query, name, {key: values[key] for key in query.parameters})

    def at_home(step: Callable[[], object]) -> None:
        os.environ["VERSEHUE_HOME"] = home
        step()

    return {name: partial(at_home, step) for name, step in steps.items()}
