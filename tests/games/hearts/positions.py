"""Sample positions of Hearts. `games.base.Spec` says what each table holds."""

from games.base import account

HAND = "3C 4C 5C 2D 3D 4D 2H 3H 4H 2S 3S 4S 5S"
# Seat 0 gives its clubs to seat 1, and gets the aces from seat 3.
PASSED = "3C 4C 5C ? ? ? ? ? ? AC AD AH"
# Deal 3 has no passing.
HOLD = 3

BLUNDERS = {
    "keeping the queen when the ace is winning a spade trick": (
        account(
            3,
            "3C 9C 4D 7D 9D 3H 5H 8H JH KH 3S 7S QS",
            number=HOLD,
            actions="2C AC 5C 3C 2S AS",
        ),
        "3S 7S",
    ),
    "winning the queen with a spade to duck with": (
        account(
            0,
            "2C 9C 4D 7D 9D 3H 5H 8H JH KH 3S 7S AS",
            number=HOLD,
            actions="2C AC 5C 3C 2S QS 4S",
        ),
        "AS",
    ),
}

IMPOSSIBLE_VIEWS = (
    (account(0, HAND, actions=PASSED), "leader must be given: seat 0 sees who is to lead 2C"),
    (account(0, HAND, number=HOLD), "leader must be given"),
    (account(0, HAND, number=HOLD, leader=0), "seat 0 does not hold 2C"),
    (account(0, HAND, number=HOLD, leader=4), "there is no seat 4"),
    (account(0, HAND, leader=1), "leader is given, but the cards are still being passed"),
    (
        account(0, HAND.replace("3C", "2C"), actions=PASSED.replace("3C", "2C"), leader=2),
        "seat 1 holds 2C, so seat 2 cannot lead",
    ),
    (account(0, HAND, number=HOLD, leader=1, actions="6C"), "seat 1 holds 2C, so must lead 2C"),
    (account(0, HAND, actions=PASSED[:-2] + "?", leader=1), "now sees the card of action 12"),
    (account(0, HAND, actions=PASSED[:-2] + "3C", leader=1), "seat 3 cannot hold 3C"),
    (account(0, HAND, actions=f"{PASSED} 2C 3C", leader=1), "seat 2 cannot hold 3C: seat 1 has"),
    (account(0, HAND, number=-1), "number"),
)

LAYOUTS = (
    # Hearts count as broken, and a puzzle has no first trick.
    ({}, ["AH 2C", "KH 3C", "2H 4C", "3H 5C"], None, 0, [0], 1),
)

SHUFFLES = (
    (
        {},
        {"seed": 0, "index": 1532},
        "3C JC QC 6D JD KD 2H JH KH 2S 4S TS KS|2C 5C 9C KC AC 4D 5D 8D AD 4H AH 6S JS|"
        "7C 8C 3D 9D TD QD 6H 9H QH 3S 5S 7S AS|4C 6C TC 2D 7D 3H 5H 7H 8H TH 8S 9S QS|",
    ),
)
