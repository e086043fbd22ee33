import pytest

from tests.pictures import serving
from versehue.ingest.images.store import open_store


@pytest.fixture
def store(home):
    with open_store() as opened:
        yield opened


@pytest.fixture(autouse=True)
def service(monkeypatch):
    with serving(monkeypatch) as running:
        yield running
