"""Sample positions of Spades. `games.base.Spec` says what each table holds."""

from games.base import account

# Seat 0's cards, as keywords of `game.view`.
SPADES = {"seat": 0, "hand": "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC 2D"}

BLUNDERS = {
    "trumping a partner's winning ace": (
        account(
            3, "AS KS 7S 3S 2H 5H 8H 9H KH 2D 4D 6D JD", actions="bid3 bid3 bid3 bid4 2C AC 5C"
        ),
        "AS KS 7S 3S",
    ),
    "nil with the ace of spades": (account(0, "AS 2C 3C 4C 5C 2D 3D 4D 5D 2H 3H 4H 5H"), "nil"),
    "missing a certain nil": (
        account(2, "2C 3C 4C 5C 2D 3D 4D 5D 2H 3H 4H 5H 6H", actions="bid5 bid3"),
        " ".join(f"bid{tricks}" for tricks in range(1, 14)),
    ),
    "leaving a partner's nil to take a trick": (
        account(3, "AS 7S 3S 2H 5H 8H 9H KH 2D 4D JD 2C KC", actions="bid4 nil bid4 bid3 3C 8C 4C"),
        "2C",
    ),
    "ruffing a trick that an opponent's nil is winning": (
        account(3, "AS 7S 3S 2H 5H 8H 9H KH 2D 4D 7D JD KD", actions="bid6 nil nil bid4 4C 2C 9C"),
        "AS 7S 3S",
    ),
}

IMPOSSIBLE_VIEWS = (
    (
        SPADES | {"actions": "nil nil nil nil 2C 3D 4D 5D"},
        "action 8 .* cannot lie so that 5D is legal for seat 3: .* follow clubs",
    ),
)

LAYOUTS = (
    # A finesse wins through the king, and loses to it.
    ({}, ["2H 3H", "KH 4H", "AH QH", "5H 6H"], None, 0, [0, 2], 2),
    ({}, ["2H 3H", "5H 6H", "AH QH", "KH 4H"], None, 0, [0, 2], 1),
    # Spades count as broken, so the ace can draw the ruffer's only trump.
    ({}, ["AS AH", "2S 2C", "", ""], "spades", 0, [0], 2),
)

SHUFFLES = (
    (
        {},
        {"seed": 0, "index": 1532},
        "3C JC QC 6D JD KD 2H JH KH 2S 4S TS KS|2C 5C 9C KC AC 4D 5D 8D AD 4H AH 6S JS|"
        "7C 8C 3D 9D TD QD 6H 9H QH 3S 5S 7S AS|4C 6C TC 2D 7D 3H 5H 7H 8H TH 8S 9S QS|",
    ),
)
