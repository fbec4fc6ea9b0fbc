"""Sample positions of Auction Pitch. `games.base.Spec` says what each table holds."""

from games.base import account

# Seat 0's cards, as keywords of `game.view`.
PITCH = {"seat": 0, "hand": "AH KH AS KS 2C 3C"}

# Keywords of `game.deal` for deals with a draw, in which spades are to be trump.
DRAW = {
    "hands": ["2H 3H 4H 5H KS AS", "2C 3C 4C 5C JC QS", "6H 7H 7S 8S 9S TS"],
    "stock": "2D 3D JS 4D 5D 6D 7D 8D 9D TD 2S 3S",
}
# If seat 0 declares, the others draw three, two and four cards, and leave it nine.
TEN_POINT = {
    "hands": [
        "AS KS 2C 3C 4C 5C 6C 7C KC",
        "QS JC BJ 2D 3D 4D 5D 6D 7D",
        "JS LJ TS 9S 2H 3H 4H 5H 6H",
        "8S 7S 8C 9C TC 8D 9D TD JD",
    ],
    "stock": "6S AC 7H AD 8H 5S 4S 9H TH 3S 2S QC KH QD KD JH QH AH",
}
# Seats 0 and 1 are dealt seven trumps each, and the last card of the stock is another.
TWO_MUST_BURN = {
    "hands": ["AS KS QS JS JC BJ 9S", "2S 3S 4S 5S 6S 7S LJ", "TS", None],
    "stock": [None] * 17 + ["8S"],
}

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
