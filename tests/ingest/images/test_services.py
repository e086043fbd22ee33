"""Commons and Openverse, against a loopback server."""

import json
import re
import zlib
from contextlib import closing

import pytest

from tests.pictures import mottled, serving, thumbnails_of
from tests.support import shared
from versehue import downloads
from versehue.app.harvest import harvest
from versehue.color.perceptual import PERCEPTUAL
from versehue.errors import VersehueError
from versehue.ingest.images import web
from versehue.ingest.images.source import SourceError
from versehue.ingest.images.sources import SourceChoice, open_source
from versehue.ingest.images.survey import Survey


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(downloads, "FIRST_RETRY_SECONDS", 0)


@pytest.fixture
def ask(store):
    def search(name, word="cherry", contact="reader@example.org"):
        with closing(open_source(SourceChoice(name, contact=contact), store)) as source:
            return next(Survey(source, store, PERCEPTUAL).searches([word]))

    return search


def recorded(service, name):
    """A recorded answer whose pictures are all on the loopback server."""
    text = re.sub(
        r'("(?:thumburl|thumbnail|url)": ")([^"]*)',
        lambda m: f"{m[1]}{service.url}/thumb/808080/{zlib.crc32(m[2].encode())}",
        shared(f"data/services/{name}.json").read_text(encoding="utf-8"),
    )
    return json.loads(text)


def titles(search):
    return [picture.title for picture in search.pictures]


def test_commons_ranks_by_index_says_who_asks_and_is_asked_once(service, ask):
    assert titles(ask("commons")) == thumbnails_of("cherry")[:30]
    assert ask("commons", contact=None).count == 30
    (query,) = service.searches()
    assert (query["maxlag"], query["gsrnamespace"]) == ("5", "6")
    assert len(service.requests) == 31
    assert all("(reader@example.org)" in headers["User-Agent"] for *_, headers in service.requests)


def test_commons_is_not_asked_without_a_contact(service, ask):
    with pytest.raises(VersehueError, match="--contact"):
        ask("commons", contact=None)
    assert not service.requests


def test_recorded_commons_answers_are_paged_and_credited(service, ask):
    first = recorded(service, "commons/search_2026_trimmed")
    second = recorded(service, "commons/imageinfo_allimages_generator")
    del second["continue"]
    for page in second["query"]["pages"].values():
        page["imageinfo"][0]["thumburl"] = page["imageinfo"][0]["url"]
    service.answer = lambda path, query: path == "/commons" and (second if "gsroffset" in query else first)
    search = ask("commons")
    assert [query.get("gsroffset") for query in service.searches()] == [None, "2"]
    assert search.count == 2 + len(second["query"]["pages"])
    best, _, third = search.pictures[:3]
    assert (best.creator, best.license) == ("Civil War Glass Negatives", "Public domain")
    assert best.origin.startswith("https://commons.wikimedia.org/wiki/File:Col._John")
    assert third.creator == "The original uploader was Elvezio at Italian Wikipedia."


def test_recorded_openverse_answers_are_paged_and_credited(service, ask):
    pages = {str(number): recorded(service, f"openverse/search_cat_page{number}") for number in (1, 2)}
    service.answer = lambda path, query: pages.get(query.get("page"))
    search = ask("openverse", "cat")
    assert [query["page"] for query in service.searches()] == ["1", "2"]
    assert search.count == 30
    flickr = "https://www.flickr.com/photos/7788419@N05/15218475961"
    assert search.pictures[0][1:] == ("Cat", "strogoscope", "CC BY 2.0", flickr)


def test_a_true_empty_answer_is_a_word_without_pictures(service, ask):
    empty = {"/commons": {"batchcomplete": True}, "/openverse": recorded(service, "openverse/search_no_results")}
    service.answer = lambda path, query: empty[path]
    assert ask("commons").count == ask("openverse").count == 0


def test_a_long_rate_limit_names_the_wait_at_once(service, ask):
    refusal = recorded(service, "openverse/error_429")
    service.answer = lambda path, query: (429, {}, refusal)
    with pytest.raises(SourceError, match="in 60 minutes"):
        ask("openverse")
    assert len(service.requests) == 1


def test_a_picture_too_narrow_for_a_thumbnail_is_never_asked_for(service, ask):
    paths = thumbnails_of("cherry")
    page = service.commons_page(paths)
    infos = [result["imageinfo"][0] for result in page["query"]["pages"]][::-1]
    for info, width, kind in zip(infos, (320, 500, 501, 48), ("jpeg", "png", "jpeg", "svg+xml"), strict=False):
        info |= {"width": width, "mime": f"image/{kind}"}
    refusal = 429, {"Retry-After": "600"}, b""
    service.answer = lambda path, query: page if path == "/commons" else path in paths[:2] and refusal
    assert titles(ask("commons")) == paths[2:32]


def test_the_openverse_token_goes_to_its_own_host_and_no_other(service, ask, monkeypatch):
    with pytest.MonkeyPatch.context() as patch, serving(patch) as other:
        patch.setenv("VERSEHUE_OPENVERSE_URL", f"{service.url}/openverse")
        patch.setenv("VERSEHUE_OPENVERSE_TOKEN", "sesame")
        page, paths = service.usual("/openverse", {"q": "cherry", "page": 1, "page_size": 50}), thumbnails_of("cherry")
        page["results"][0]["thumbnail"] = other.url + paths[0]
        answers = {"/openverse": page, paths[1]: (302, {"Location": other.url + paths[1]}, b"")}
        service.answer = lambda path, query: answers.get(path)
        assert titles(ask("openverse")) == paths[:30]
    assert [headers["Authorization"] for *_, headers in service.requests] == ["Bearer sesame"] * 30
    assert [headers["Authorization"] for *_, headers in other.requests] == [None, None]


@pytest.fixture
def registered(service, monkeypatch):
    """Openverse as it treats a registered client. Gives its tokens, of which the last is good, and its terms."""
    monkeypatch.setenv("VERSEHUE_OPENVERSE_CLIENT_ID", "reader")
    monkeypatch.setenv("VERSEHUE_OPENVERSE_CLIENT_SECRET", "sesame")
    tokens, terms = [], {"expires_in": 43_200, "lapses_at": None}

    def answer(path, query):
        if path == "/auth_tokens/token/":
            if query != {"grant_type": "client_credentials", "client_id": "reader", "client_secret": "sesame"}:
                return 401, {}, {"error": "invalid_client"}
            tokens.append(f"token{len(tokens)}")
            return {"access_token": tokens[-1], "expires_in": terms["expires_in"]}
        if path == terms["lapses_at"] and len(tokens) == 1:
            tokens.append("none")
        sent = next(headers for asked, _, headers in service.requests[::-1] if asked == path)
        is_good = terms["expires_in"] == 0 or (tokens and sent["Authorization"] == f"Bearer {tokens[-1]}")
        return None if is_good else (401, {}, b"")

    service.answer = answer
    return tokens, terms


def test_a_token_that_lapses_midway_is_renewed_once(registered, ask):
    tokens, terms = registered
    terms["lapses_at"] = thumbnails_of("cherry")[12]
    assert titles(ask("openverse")) == thumbnails_of("cherry")[:30]
    assert tokens == ["token0", "none", "token2"]


def test_a_token_is_renewed_when_its_time_is_up(registered, ask):
    tokens, terms = registered
    terms["expires_in"] = 0
    assert ask("openverse").count == 30 and len(tokens) == 31


@pytest.mark.parametrize(
    ("login", "cause"),
    [
        ({"CLIENT_SECRET": "mistyped"}, "Check the client id and secret"),
        ({"CLIENT_SECRET": ""}, "Half of"),
        ({"CLIENT_SECRET": "", "CLIENT_ID": "", "TOKEN": "yesterdays"}, "has expired.*CLIENT_SECRET"),
    ],
)
def test_a_refused_login_is_named(registered, ask, monkeypatch, login, cause):
    for name, value in login.items():
        monkeypatch.setenv(f"VERSEHUE_OPENVERSE_{name}", value)
    with pytest.raises(SourceError, match=cause):
        ask("openverse")


@pytest.mark.parametrize(
    ("name", "token", "said"),
    [
        ("openverse", "", "Openverse for 101 word(s), 100 of them for the wildtype, takes at least 4 days"),
        ("openverse", "sesame", "takes 5 minutes or more"),
        ("commons", "", "takes 16 minutes or more"),
    ],
)
def test_the_time_needed_is_said_before_the_first_answer(service, monkeypatch, capsys, name, token, said):
    monkeypatch.setenv("VERSEHUE_OPENVERSE_TOKEN", token)
    service.answer = lambda path, query: (403, {}, b"")
    with pytest.raises(SourceError):
        harvest(["cherry"], "mine", SourceChoice(name, contact="reader@example.org"))
    assert said in capsys.readouterr().err


MAXLAG = (200, {"Retry-After": "0"}, {"error": {"code": "maxlag", "info": "Waiting for a replica"}})
PASSING = {
    "rate limit": (429, {"Retry-After": "0"}, b""),
    "maxlag": MAXLAG,
    "outage": (503, {}, b""),
    "cut off": (200, {"Content-Length": 99}, b"{"),
}
LASTING = {
    "block": (403, {}, b"<html>Forbidden"),
    "sign-in page": (200, {}, b"<html>Welcome to the library's network"),
    "changed fields": {"hits": []},
    "a list": (200, {}, []),
    "refusal": {"error": {"code": "cirrussearch-too-busy-error"}},
    "timed out search": {"batchcomplete": True, "warnings": {"search": {}}},
}


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_is_retried(service, ask, fault):
    service.answer = lambda path, query: len(service.requests) <= 2 and PASSING[fault]
    assert ask("commons").count == 30


@pytest.mark.parametrize("name", ["commons", "openverse"])
@pytest.mark.parametrize("fault", PASSING | LASTING)
def test_a_fault_is_never_stored_as_no_pictures(service, ask, store, name, fault):
    service.answer = lambda path, query: (PASSING | LASTING)[fault]
    with pytest.raises(SourceError, match="goes on where it stopped"):
        ask(name)
    assert store.saved_search(name, "cherry") is None


def test_a_stall_is_an_error(service, ask, monkeypatch):
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 0.05)
    service.answer = lambda path, query: service.ending.wait() and None
    with pytest.raises(SourceError, match="could not be reached"):
        ask("openverse")


def test_broken_and_repeated_thumbnails_are_named_and_replaced(service, ask, capsys):
    paths = thumbnails_of("cherry")
    faults = {paths[0]: (404, {}, b""), paths[1]: b"\x89PNG cut", paths[2]: (500, {}, b"")}
    service.answer = lambda path, query: mottled("red") if path in paths[3:5] else faults.get(path)
    assert titles(ask("commons")) == [paths[3], *paths[5:34]]
    notes = capsys.readouterr().err
    assert all(f"{path} " in notes for path in faults)


@pytest.mark.parametrize("fault", [(403, {}, b""), (404, {}, b""), (429, {}, b""), (200, {}, b"<html>")])
@pytest.mark.parametrize("listed", [3, 40])
def test_failing_thumbnails_are_no_lack_of_pictures(service, ask, fault, listed):
    page = service.commons_page(thumbnails_of("cherry")[:listed])
    service.answer = lambda path, query: page if path == "/commons" else fault
    with pytest.raises(SourceError):
        ask("commons")


@pytest.mark.usefixtures("capped")
def test_a_download_at_and_past_the_size_limit(service, ask, monkeypatch, capsys):
    monkeypatch.setattr(web, "MAX_ANSWER_BYTES", 10_000)
    paths = thumbnails_of("cherry")
    sized = {paths[0]: mottled("blue").ljust(10_001), paths[1]: mottled("blue").ljust(10_000)}
    service.answer = lambda path, query: sized.get(path)
    assert titles(ask("commons")) == paths[1:31]
    assert "over the limit" in capsys.readouterr().err


def test_requests_past_the_rate_wait_for_the_minute_to_end(service, monkeypatch):
    waits = []
    with closing(web.Web("Commons", 2, None)) as client:
        monkeypatch.setattr(client._downloader, "pause", waits.append)
        for expected in (0, 0, 1):
            client.json(f"{service.url}/commons", {"gsrsearch": "cherry"})
            assert len(waits) == expected
    assert 30 < waits[0] <= 60
