"""py2neo object models of a study, for notebooks. They are for reading: change a study through `Study`."""

from typing import Any, NoReturn

from versehue.errors import VersehueError
from versehue.graph.credentials import Credentials

try:
    from py2neo.ogm import Model, Property, RelatedFrom, RelatedTo, Repository
except ModuleNotFoundError as error:
    raise VersehueError(
        'The object models need py2neo. In versehue\'s folder, run: pip install ".[notebook]"'
    ) from error


class _Ours(Model):  # type: ignore[misc]
    @classmethod
    def match(cls, repository: Repository, primary_value: Any = None) -> Any:
        """Only versehue's own nodes, in a database that may have other people's words and colors."""
        return super().match(repository, primary_value).where("_:Versehue")


class Work(_Ours):
    __primarykey__ = "id"

    id = Property()
    title = Property()
    text = Property()
    year = Property()
    tokens = Property()
    words = RelatedTo("Word", "CONTAINS")
    colors = RelatedTo("Color", "HAS_COLOR")


class Word(_Ours):
    """Its key is its term: the lemma for its usual sense, and else `lemma#sense`."""

    __primarykey__ = "term"

    term = Property()
    lemma = Property()
    sense = Property()
    kind = Property()
    evidence = Property()
    works = RelatedFrom("Work", "CONTAINS")
    colors = RelatedTo("Color", "EVOKES")


class Color(_Ours):
    __primarykey__ = "name"

    name = Property()
    hex = Property()
    works = RelatedFrom("Work", "HAS_COLOR")
    words = RelatedFrom("Word", "EVOKES")


class _ReadOnly(Repository):  # type: ignore[misc]
    def match(self, model: type[_Ours], primary_value: Any = None) -> Any:
        return model.match(self, primary_value)

    def save(self, *_: object) -> NoReturn:
        raise VersehueError("A change made here would leave ranks stale. Use study.query(..., write=True).")

    delete = create = merge = push = save


def repository(server: Credentials) -> Repository:
    return _ReadOnly(server.uri, name=server.database, auth=(server.username, server.password))
