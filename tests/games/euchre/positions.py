"""Sample positions of Euchre. `games.base.Spec` says what each table holds."""

from games.base import account

# Seat 0's cards, as keywords of `game.view`.
EUCHRE = {"seat": 0, "hand": "AS AC JH KD QS", "upcard": "9H"}

BLUNDERS = {
    "passing with both bowers and the ace": (
        account(1, "JH JD AH 9C TS", upcard="9H", actions="pass"),
        "pass",
    ),
    "turning down both bowers and the ace": (
        account(3, "JD AH 9C TS QS", upcard="JH", actions="pass pass pass"),
        "pass",
    ),
    "not naming both bowers and the ace": (
        account(0, "JS JC AS 9D TH", upcard="9H", actions="pass pass pass pass"),
        "pass clubs-alone diamonds diamonds-alone",
    ),
    "ordering up with no trump and no ace": (
        account(0, "9C TC 9S QS TD", upcard="JH"),
        "order order-alone",
    ),
    "discarding a trump or an ace": (
        account(3, "JH QH AS 9C TD", upcard="KH", actions="pass pass pass order"),
        "JH QH AS",
    ),
    "trumping a partner's winning ace": (
        account(3, "JH QC 9C TD KD", upcard="KH", actions="order 9C 9S AS TS"),
        "JH KH",
    ),
    "leaving the last trump out with nothing but winners": (
        account(0, "JH JD AH KH AS", upcard="9H", actions="order ? JH 9C TC 9H JD 9D TD TH"),
        "AS",
    ),
}

IMPOSSIBLE_VIEWS = (
    (EUCHRE | {"seat": 4}, "no seat 4"),
    (EUCHRE | {"hand": "AS AC"}, "seat 0 is dealt 5 cards, not 2"),
    (EUCHRE | {"hand": "AS AC JH KD 2S"}, "2S is not in this game's deck"),
    (EUCHRE | {"upcard": None}, "upcard must be given"),
    (EUCHRE | {"upcard": "AS"}, "AS is given twice"),
    (EUCHRE | {"upcard": "9H TH"}, "upcard must be 1 card, not 2"),
    (EUCHRE | {"deals_left": -1}, "deals_left must be from 0 to 99999"),
    (EUCHRE | {"scores": (1, 2, 3, 4)}, "partners"),
    (EUCHRE | {"actions": "pass clubs"}, r"action 2 \('clubs'\): .* second round"),
    (EUCHRE | {"actions": "pass nil"}, "action 2 .* euchre has no such call"),
    (EUCHRE | {"actions": "pass ?"}, "action 2 .* only for another seat's discard"),
    (EUCHRE | {"actions": "order 9C"}, r"action 2 .* write '\?', not 9C"),
    (EUCHRE | {"actions": "order ? 9C"}, "action 3 .* seat 0 does not hold 9C"),
    (EUCHRE | {"actions": "order ? AS QS"}, "action 4 .* seat 0 has it"),
    (EUCHRE | {"actions": "order ? AS AS"}, "action 4 .* has been played"),
    (EUCHRE | {"actions": "order ? AS 9H"}, "action 4 .* seat 3 has it"),
    (EUCHRE | {"actions": "order ? AS 2S"}, "action 4 .* card of this deck"),
    (EUCHRE | {"actions": "order ? AS pass"}, "action 4 .* must play a card"),
    (EUCHRE | {"actions": "pass " * 4 + "clubs AS 9H"}, "action 7 .* out of play"),
    (
        EUCHRE | {"actions": "order ? JH TH QH 9C"},
        "action 6 .* seat 3 holds 9H, so must follow hearts",
    ),
    (
        EUCHRE | {"actions": "order ? AS 9C 9S TS QS KS"},
        r"action 8 \('KS'\): seat 1 cannot hold KS: it did not follow spades at action 4",
    ),
)

LAYOUTS = (
    # The left bower is a trump, and only when its colour is.
    ({}, ["AD", "JD", "", ""], "hearts", 0, [1], 1),
    ({}, ["AD", "JD", "", ""], "clubs", 0, [1], 0),
    ({}, [None, "9C TC", None, None], None, 1, [1], 2),
    ({}, ["9C", "TC", "", ""], None, 1, [], 0),
)

THROWN_IN = (
    ({"stick_the_dealer": False}, (3, 4, 3, 4), "pass " * 8, (1, 3)),
    ({"stick_the_dealer": False}, (4, 4, 4, 4), "pass " * 8, (0, 1, 2, 3)),
)

SORTED_HANDS = (
    ("hearts", ["JH JD AH KH TH 9H", "AD TD"]),
    (None, ["AH KH JH TH 9H", "AD JD TD"]),
)

SHUFFLES = (
    (
        {},
        {"seed": 7, "index": 1},
        "9C 9D TD AD KH|JC 9H JH 9S AS|JD KD TH QS KS|TC AC QD QH JS|TS KC QC AH",
    ),
    (
        {},
        {"seed": 2**64 - 1, "index": 2**64 - 1},
        "TC 9D 9H 9S JS|9C QC KD AD QS|AC JD QH AH TS|JC TD QD JH KS|TH AS KH KC",
    ),
    (
        {},
        {"seed": 0, "index": 38865},
        "9D TS JS QS KS|TC JC AC QD TH|9C KC KD KH 9S|QC JD JH QH AS|TD 9H AH AD",
    ),
    (
        {},
        {"seed": 7, "hands": ["JH JD", None, "AS", None], "stock": [None, "9C"]},
        "JD JH AH TS QS|TC 9D TD QH 9S|JC QD TH KS AS|QC KC AC KH JS|9H 9C KD AD",
    ),
)
