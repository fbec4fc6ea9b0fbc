"""The command, who may reach the site, and its limits on searches."""

import re
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import forehand as fh
import httpx2
import pytest
from forehand import web
from forehand._search.cancel import Cancelled
from forehand.cli import main
from forehand.games._guide import guide_of
from forehand.web import app, limits

POSITION = {"game": "euchre", "hand": "JH JD AH KH QH", "upcard": "9H"}
STATIC = Path(web.__file__).with_name("static")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_the_command_serves_on_loopback_until_ctrl_c():
    command = [sys.executable, "-m", "forehand", "serve", "--port", "0", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # Ctrl-C is ignored in a job that a shell runs in the background.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, **pipes) as server:
        signal.signal(signal.SIGINT, before)
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            assert "<title>forehand</title>" in httpx2.get(address, trust_env=False).text
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=30)[1].strip(), server.returncode) == ("", 130)
        finally:
            server.kill()


def test_a_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 2
    assert f"cannot listen on port {port}: it is in use" in capsys.readouterr().err
    assert main(["serve", "--port", "70000"]) == 2
    assert "--port must be from 0 to 65,535" in capsys.readouterr().err


def test_without_the_extra_the_command_says_how_to_get_it():
    script = (
        "import sys; sys.modules['uvicorn'] = sys.modules['starlette'] = None\n"
        "from forehand.cli import main; sys.exit(main(['serve', '--port', '0']))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert 'pip install ".[web]"' in result.stderr


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "localhost:8052", "origin": "http://localhost:8052"}, 200),
        ({"origin": "http://127.0.0.1:8052"}, 200),
        ({"host": "cards.example"}, 400),
        ({"host": "localhost.example:8052", "origin": "http://localhost.example:8052"}, 400),
        ({"origin": "http://cards.example"}, 403),
        ({"origin": "http://127.0.0.1:9000"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_served(api, headers, status):
    assert api.client.get("/", headers=headers).status_code == status
    assert api.client.post("/api/matches?game=euchre", headers=headers).status_code == status
    assert len(api("GET", "matches")) == (status == 200)


def test_the_page_may_load_nothing_from_elsewhere(api):
    assert "default-src 'self'" in api.client.get("/").headers["content-security-policy"]
    assert api.client.get("/main.js").headers["content-type"].startswith("text/javascript")
    for file in STATIC.iterdir():
        text = file.read_text(encoding="utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search("https?:|innerHTML|insertAdjacentHTML", text), file.name


def test_the_page_names_no_game(name):
    title = guide_of(fh.GAMES[name]).title
    for file in STATIC.iterdir():
        text = file.read_text(encoding="utf-8").replace("Euchre Game Notation", "")
        # The suits are listed once, each with its name and symbol.
        text = re.sub(r'name: "\w+", symbol', "", text)
        assert not re.search(rf"{title}|\b{name}\b", text), file.name


def test_a_search_past_its_time_is_stopped_and_refused(api, monkeypatch):
    stopped = threading.Event()

    def endless(view):
        try:
            fh.advise(view, effort=1e6)
        except Cancelled:
            stopped.set()

    monkeypatch.setattr(app, "advice_data", endless)
    monkeypatch.setattr(limits, "SEARCH_SECONDS", 0.5)
    assert "limit of 0.5 seconds" in api.refusal(503, "POST", "advice", **POSITION)
    assert stopped.wait(30)


def test_a_search_holds_nothing_else_up_and_too_many_are_refused(api, monkeypatch):
    started, release = threading.Event(), threading.Event()

    def held(view):
        started.set()
        release.wait(30)
        return "advice"

    monkeypatch.setattr(app, "advice_data", held)
    with ThreadPoolExecutor(1) as pool:
        advice = pool.submit(api, "POST", "advice", **POSITION)
        try:
            assert started.wait(30)
            assert api("POST", "position", **POSITION)["choices"]
            monkeypatch.setattr(limits, "SEARCHES_AT_ONCE", 1)
            assert "try again" in api.refusal(503, "POST", "position", **POSITION)
            assert not advice.done()
        finally:
            release.set()
        assert advice.result()["advice"] == "advice"
