import random

import pytest
from forehand.web.app import create_app
from starlette.testclient import TestClient


class Api:
    """Calls the site in this process, as its own page would."""

    def __init__(self, client):
        self.client = client

    def send(self, method, path, content=None, **query):
        return self.client.request(method, f"/api/{path}", params=query, content=content)

    def __call__(self, method, path, content=None, **query):
        response = self.send(method, path, content, **query)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, status, method, path, content=None, **query):
        response = self.send(method, path, content, **query)
        assert response.status_code == status, response.text
        return response.json()["error"]


@pytest.fixture
def api():
    with TestClient(create_app(random.Random(1)), base_url="http://127.0.0.1:8052") as client:
        yield Api(client)


@pytest.fixture(autouse=True)
def quick_advice(monkeypatch):
    monkeypatch.setattr("forehand.web.limits.ADVICE_SECONDS", 0.02)


@pytest.fixture
def timid_game():
    """A game in the notation, with markup in its text. Seat 0 passes with the best trumps."""
    markup = '<img src="icon.svg" class="injected">'
    hands = ["Jh Jd Ah Kh Qh", "9c Tc Jc Qc Kc", "9s Ts Js Qs Ks", "9d Td Qd Kd Ad"]
    bidding = {
        "type": "EUCHRE_BIDDING",
        "calls": ["Pass"] * 4 + ["Pass", "c"],
        "callAnnotations": {"0": [f"Timid. {markup}"]},
    }
    start = {"dealer": 3, "upCard": "9h", "playerCards": [hand.split() for hand in hands]}
    metadata = {"players": [markup, "West", "North", "East"], "title": markup}
    return {
        "fileType": "Euchre Game Notation",
        "version": "1.6",
        "metadata": metadata | {"initialScore": [0, 0]},
        "deals": [{"initialState": start, "phases": [bidding]}],
    }
