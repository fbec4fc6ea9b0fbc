"""Sample positions of Auction Pitch. `games.base.Spec` says what each table holds."""

from games.base import account

# Seat 0's cards, as keywords of `game.view`.
PITCH = {"seat": 0, "hand": "AH KH AS KS 2C 3C"}

BLUNDERS = {
    "passing with High, Low and Jack": (account(0, "AS KS JS 2S AH 9D"), "pass"),
    "bidding four on nothing": (account(0, "5S 7S 6H 8H 7D 9C"), "bid3 bid4"),
}

IMPOSSIBLE_VIEWS = (
    (PITCH | {"actions": "pass " * 200}, "action 5 .* the deal is over"),
    (PITCH | {"actions": "pass " * 4 + "?"}, "action 5 .* the deal is over"),
)

LAYOUTS = (
    # In Pitch the lead names trump, unless there is one already.
    ({"players": 2}, ["2C 3C", "AH AD"], None, 0, [0], 2),
    ({"players": 2}, ["2C 3C", "AH AD"], "hearts", 0, [0], 0),
)

THROWN_IN = (({}, (-2, -5, -3, -2), "pass " * 4, (0, 3)),)
