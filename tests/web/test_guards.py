import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import util

import httpx
import pytest

from handscore.web.limits import Limits
from handscore.web.serving import listen

BEST = {"hands": ["AsKs", "QdQc"]}
LONG = {"players": ["AA", "KK"]}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "other.example@localhost"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 403),
    ],
)
def test_other_names_and_other_sites_are_refused(client, headers, status):
    assert client.post("/api/best", json=BEST, headers=headers).status_code == status


def test_a_link_from_another_site_opens_the_page(client):
    page = client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"})
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "<title>handscore" in page.text
    assert client.get("/main.js", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403


def test_an_open_server_takes_addresses_and_the_names_that_it_was_given(serving):
    with serving(names=["Cards.example"], is_open=True) as client:
        hosts = ["192.0.2.1:80", "cards.example", "other.example"]
        found = [client.get("/api/health", headers={"Host": host}).status_code for host in hosts]
    assert found == [204, 204, 403]


def test_a_long_question_blocks_no_other_and_ends_when_its_asker_leaves(client, endless):
    lines = {"Accept": "application/x-ndjson"}
    with client.stream("POST", "/api/equity", json=LONG, headers=lines) as response:
        states = response.iter_lines()
        assert json.loads(next(states)).keys() == {"progress", "compiling"}
        assert client.post("/api/best", json=BEST).json()["winners"] == [1]
        assert client.post("/api/range", json={"text": "AA"}).json()["combos"] == 6
        assert not endless[1].is_set()
    assert endless[1].wait(30)


def test_so_does_one_that_was_asked_plainly(client, endless):
    with pytest.raises(httpx.ReadTimeout):
        client.post("/api/equity", json=LONG, timeout=0.3)
    assert endless[1].wait(30)


def test_the_limits(serving, endless):
    with serving(limits=Limits(body=100, seconds=0.2)) as client:
        assert client.post("/api/count", json={"hand": "As" * 50}).status_code == 413
        slow = client.post("/api/equity", json=LONG)
        assert (slow.status_code, "limit of 0.2 seconds" in slow.text) == (422, True)
        assert endless[1].wait(30)
    with serving(limits=Limits(waiting=0)) as client:
        assert client.post("/api/equity", json=LONG).status_code == 429


def test_fifty_clients_at_once(client):
    def ask(number):
        return client.post("/api/range", json={"text": f"AA:{(number + 1) / 200}"}).json()["weight"]

    with ThreadPoolExecutor(50) as pool:
        assert [*pool.map(ask, range(200))] == pytest.approx([0.03 * n for n in range(1, 201)])


def test_the_command_serves_until_it_is_stopped():
    command = [sys.executable, "-m", "handscore", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            address = json.loads(server.stdout.readline())["address"]
            assert address.startswith("http://127.0.0.1:")
            assert httpx.post(f"{address}api/best", json=BEST, trust_env=False).status_code == 200
        finally:
            server.terminate()
        assert server.stderr.read() == b""


def run_serve(*arguments):
    from typer.testing import CliRunner

    from handscore.cli.app import make_app

    return CliRunner().invoke(make_app(), ["serve", *arguments])


def test_a_port_that_is_taken():
    with listen("127.0.0.1", 0) as taken:
        assert "cannot listen" in run_serve("--port", str(taken.getsockname()[1])).stderr


def test_an_open_server_warns_that_there_is_no_login(monkeypatch):
    monkeypatch.setattr("handscore.web.serving.is_open", lambda listener: True)
    monkeypatch.setattr("uvicorn.Server.run", lambda self, sockets: sockets[0].close())
    assert "there is no login" in run_serve("--port", "0").stderr


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(util, "find_spec", lambda name: None)
    assert "pip install '.[web]'" in run_serve().stderr
