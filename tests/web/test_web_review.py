"""Uploaded files, and the judging of their choices."""

import json

import forehand as fh
import pytest
from forehand.web import limits, review
from harness import play_on


def lines(*items):
    return "\n".join(json.dumps(item.to_dict()) for item in items).encode()


def upload(api, content, name="game.jsonl"):
    return f"reviews/{api('POST', 'reviews', content, name=name)['id']}"


def test_a_match_of_any_game_can_be_stepped_through(api, name, rng):
    match = play_on(fh.game(name).match(1, max_deals=2), rng)
    path = upload(api, lines(match))
    summary, last = api("GET", path), match.deals[-1]
    assert [step["action"] for step in summary["deals"][-1]] == [a for _, a in last.history]
    assert summary["winners"] == list(match.winners)
    frames = api("GET", f"{path}/frames", deal=len(match.deals) - 1, seat=1)["frames"]
    assert frames[0]["hands"] == [list(hand) for hand in last.dealt]
    assert frames[-1]["table"] == last.table(1)


def test_a_choice_is_judged_from_its_players_own_view_of_the_match(api, rng, monkeypatch):
    match, views = fh.Preference().match(1, max_deals=3), {}
    while len(match.deals) < 2:
        views[len(match.deals), len(match.snapshot().history)] = match.view()
        play_on(match, rng, steps=1)
    judged = []
    monkeypatch.setattr(review, "advice_data", lambda view: judged.append(view))
    path = upload(api, lines(match))
    assert len(api("GET", path)["deals"]) == 2  # Nothing has happened in the third.
    for deal, place in [*views, (0, 0)]:
        api("POST", f"{path}/judge", deal=deal, place=place)
    assert judged == list(views.values())


def test_a_choice_in_the_unfinished_deal_knows_how_many_deals_follow(api, rng, monkeypatch):
    match = fh.Hearts().match(1, max_deals=5)
    play_on(match, rng, steps=4 * 3 + 52 + 1)  # The gifts, the tricks, and one more gift.
    monkeypatch.setattr(review, "advice_data", lambda view: view.deals_left)
    path = upload(api, lines(match))
    assert [api("POST", f"{path}/judge", deal=deal, place=0) for deal in (0, 1)] == [4, 3]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_notation_keeps_its_names_and_comments(api, timid_game, encoding):
    path = upload(api, json.dumps(timid_game, indent=1).encode(encoding), "../Club Night.EGN")
    assert api("GET", path)["players"][1:] == ["West", "North", "East"]
    [comment] = api("GET", f"{path}/frames")["comments"]
    assert (comment["place"], comment["text"][:6]) == (0, "Timid.")
    estimates = {each["action"]: each for each in api("POST", f"{path}/judge")["estimates"]}
    assert estimates["order-alone"]["cost"] == 0 < estimates["pass"]["cost"]


def test_notation_in_a_list_keeps_its_names(api, timid_game):
    path = upload(api, json.dumps([timid_game]).encode(), "club.json")
    assert api("GET", path)["players"][1:] == ["West", "North", "East"]


def test_text_that_is_not_unicode_is_still_shown(api, timid_game):
    timid_game["metadata"]["title"] = "Club \ud83c night"
    path = upload(api, json.dumps(timid_game).encode(), "club.egn")
    assert api("GET", path)["title"].startswith("Club ")


def test_each_record_of_a_file_can_be_chosen(api, rng):
    deals = [play_on(fh.game(name).deal(1), rng) for name in ("euchre", "hearts")]
    path = upload(api, lines(deals[0], fh.Pitch().deal(1), deals[1]))
    second = api("GET", path, record=1)
    assert (second["records"], second["rules"]["title"]) == (2, "Hearts")
    assert "from 0 to 1" in api.refusal(400, "GET", path, record=2)
    assert "deal must be" in api.refusal(400, "GET", f"{path}/frames", deal=-1)
    assert "place must be" in api.refusal(400, "POST", f"{path}/judge", place=999)


def test_real_games_open(api, data_dir):
    files = sorted(data_dir.glob("egn/*.egn"))
    assert files
    for file in files:
        summary = api("GET", upload(api, file.read_bytes(), file.name))
        assert len(summary["deals"]) == len(json.loads(file.read_bytes())["deals"])


def test_bad_files_are_refused_with_their_cause(api, rng):
    deal = play_on(fh.Euchre().deal(1), rng)
    for status, content, cause in [
        (400, b"", "no deal in which anything was played"),
        (400, lines(fh.Euchre().match(1)), "no deal in which anything was played"),
        (400, b"pass pass order", "line 1"),
        (400, b"\x89PNG\r\n\x1a\n\0\0", "line 1"),
        (400, lines(deal)[:-20], "line 1"),
        (400, lines(deal.view(0)), "one seat's view"),
        (400, lines(*[deal] * (limits.DEALS_IN_A_FILE + 1)), "the limit is 500"),
        (413, b" " * (limits.UPLOAD_BYTES + 1), "limit of 1,048,576 bytes"),
    ]:
        assert cause in api.refusal(status, "POST", "reviews", content, name="game.jsonl")


def test_only_the_latest_files_are_kept(api, rng):
    content = lines(play_on(fh.Euchre().deal(1), rng))
    oldest, kept, *_ = (upload(api, content) for _ in range(limits.OPEN_REVIEWS + 1))
    assert "open that one again" in api.refusal(404, "GET", oldest)
    assert api("GET", kept)["records"] == 1
