"""Only whoever has the key reads or changes the study."""

import re
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import httpx2
import psutil
import pytest

from tests import samples
from tests.app.web.browsers import wait
from tests.app.web.conftest import running
from tests.pictures import serving
from versehue.app.web import reading_room


@pytest.fixture
def web(site):
    with httpx2.Client(base_url=site.address, trust_env=False, timeout=60) as client:
        yield client


def test_no_address_answers_without_the_key(shelf):
    site = reading_room.create_app(shelf)
    rules = [rule for rule in site.url_map.iter_rules() if rule.endpoint != "static"]
    assert len(rules) > 60
    for rule in rules:
        path = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule)
        for method in rule.methods - {"OPTIONS"}:
            for key in ("", "wrong", "é"):
                sent = {"Origin": "http://localhost", "Authorization": f"Bearer {key}", "Cookie": f"versehue-80={key}"}
                answer = site.test_client().open(
                    re.sub("<.*?>", "1", path) + f"?key={key}", method=method, headers=sent
                )
                assert answer.status_code == 403 and "Poet A" not in answer.text, (method, path)


def test_the_key_becomes_a_cookie_of_this_port_or_is_sent_in_a_header(site, web, server):
    assert "Authorization: Bearer" in web.get("/api/poets").json()["error"]
    answer = web.get("/api/poets", headers={"Authorization": f"Bearer {site.key}"})
    assert answer.status_code == 200 and not web.cookies and server.password not in answer.text
    answer = web.get(f"/poems?color=red&key={site.key}&color=blue")
    assert (answer.status_code, answer.headers["Location"]) == (303, "/poems?color=red&color=blue")
    cookie = f"versehue-{urlsplit(site.address).port}={site.key}; HttpOnly; Path=/; SameSite=Lax"
    assert answer.headers["Set-Cookie"] == cookie
    answer = web.get("/poets")
    assert answer.status_code == 200 and site.key not in answer.text
    assert answer.headers["Cache-Control"] == "no-store" and answer.headers["Referrer-Policy"] == "same-origin"
    assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
    assert web.get(f"/%5Celsewhere.example?key={site.key}").headers["Location"] == "/%5Celsewhere.example"


def test_it_listens_on_loopback_and_answers_only_its_own_pages(site, web, cli):
    connections = psutil.Process(site.process.pid).net_connections()
    assert [each.laddr.ip for each in connections if each.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
    web.get(site.printed)
    assert web.post("/paste", data={"text": "snow"}, headers={"Origin": site.address}).status_code == 303
    assert web.post("/paste", data={"text": "snow"}).status_code == 403
    for headers in (
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"},
    ):
        assert web.get("/api/", headers=headers).status_code == 403
        assert web.post("/paste", data={"text": "snow"}, headers=headers).status_code == 403
    assert web.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status_code == 200
    sent = {"rule": "none", "back": "//elsewhere.example"}
    answer = web.post("/corrections/withdraw", data=sent, headers={"Origin": site.address})
    assert answer.headers["Location"] == "/corrections"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --port" in cli.error("serve", "--no-open", "--port", taken.getsockname()[1])


def test_a_key_of_her_own_must_be_long(shelf, monkeypatch, cli):
    monkeypatch.setenv("VERSEHUE_KEY", "a key that is long enough")
    assert reading_room.create_app(shelf).config["KEY"] == "a key that is long enough"
    monkeypatch.setenv("VERSEHUE_KEY", "short")
    assert "could be guessed" in cli.error("serve", "--no-open", "--port", 0)


@pytest.fixture(scope="module")
def launched(shelf, tmp_path_factory):
    """A second server, whose web browser only notes its arguments."""
    noted = tmp_path_factory.mktemp("launch") / "arguments"
    program = noted.with_name("browser")
    program.write_text(f"#!{sys.executable}\nimport sys\nopen({str(noted)!r}, 'w').write(' '.join(sys.argv[1:]))\n")
    program.chmod(0o700)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BROWSER", str(program))
        with running("serve", "--open") as second:
            yield second, noted


def test_a_browser_is_let_in_without_the_key_in_its_arguments_or_its_history(page, launched, shelf, monkeypatch):
    second, noted = launched
    assert page.site.key not in page.browser.current_url
    page.browser.get(second.address)
    assert page.text("h1") == "This study is private"
    page.check()
    page.type("#key", page.site.key)
    page.follow("button")
    assert "not its key" in page.text()

    opener = wait(page.browser, lambda: noted.exists() and noted.read_text())
    assert second.key not in opener and Path(url2pathname(urlsplit(opener).path)).parent.stat().st_mode & 0o077 == 0
    page.browser.get(opener)
    wait(page.browser, lambda: page.texts("h1") == ["Begin with a color"])
    assert page.browser.current_url == f"{second.address}/"
    page.go("/poets")
    assert "Poet A" in page.text()

    before, action = samples.snapshot(shelf), f"{page.site.address}/books/remove"
    form = f'<form method="post" action="{action}"><input name="book" value="Harbors"><button>Go</button></form>'
    with serving(monkeypatch) as other:
        other.answer = lambda *_: (200, {"Content-Type": "text/html"}, form.encode())
        page.browser.get(other.url.replace("127.0.0.1", "localhost"))
        page.follow("button")
    assert "only its own pages" in page.text("body") and samples.snapshot(shelf) == before
