"""Each view of the reading room and each named query, on the large corpus beside the paper's."""

from collections.abc import Callable
from functools import partial

from benchmarks.harness import Report, timed
from benchmarks.studies import loaded
from versehue.app.study import Study
from versehue.app.web import reading_room
from versehue.cypher.library import named_queries
from versehue.graph.projection import SHRINKAGE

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
    "poets": "/poets",
    "poet": "/poets/{author}",
    "compare": "/compare?a={author}&b={other}",
    "paste": "/paste",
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


def _steps(study: Study) -> dict[str, Callable[[], object]]:
    # Like for like: a poem of 150 content words, and the two poets nearest Lowell and Johnson in size.
    works, poets = study.works(repeats=False), study.query("poets").set_index("author")["tokens"]
    author, other = ((poets - tokens).abs().idxmin() for tokens in (55_000, 6_000))
    own = works[works["author"] == author].set_index("id")["tokens"]
    values = study.example_parameters() | {"author": author, "other": other, "color": "red", "word": "rose"}
    values["poem"] = (own - 150).abs().idxmin()
    client, text = reading_room.create_app(study).test_client(), study.poem(values["poem"]).text
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {client.application.config['KEY']}"

    def view(address: str) -> None:
        answer = client.post(address, data={"text": text}) if address == "/paste" else client.get(address)
        assert answer.status_code == 200, answer.text

    steps = {f"view {name}": partial(view, address.format(**values)) for name, address in VIEWS.items()}
    for name, query in named_queries().items():
        steps[f"query {name}"] = partial(study.query, name, {key: values[key] for key in query.parameters})
    return steps
