"""Sample positions of Oh Hell. `games.base.Spec` says what each table holds."""

from games.base import account

# Hands have ten cards in deal 0, and one fewer in each deal down to deal 9.
ONE_CARD, TWO_CARDS = 9, 8

BLUNDERS = {
    "bidding nothing with the ace of trumps": (
        account(0, "AH", upcard="2H", number=ONE_CARD),
        "bid0",
    ),
    "taking a trick after bidding none": (
        account(3, "AC 2C", upcard="2H", number=TWO_CARDS, actions="bid1 bid1 bid1 bid0 KC 5C 7C"),
        "AC",
    ),
}

IMPOSSIBLE_VIEWS = (
    (account(0, "AH", number=ONE_CARD), "upcard must be given"),
    (account(0, "AH", upcard="AH", number=ONE_CARD), "AH is given twice"),
    (account(0, "AH", upcard="2H"), "seat 0 is dealt 10 cards, not 1: .* set number to 9"),
    (account(0, "AH", upcard="2H", number=ONE_CARD, actions="bid1 bid2"), "has only 1 trick"),
    (
        account(0, "AH", upcard="2H", number=ONE_CARD, actions="bid1 bid0 bid0 bid0"),
        "may not make the bids add up to 1",
    ),
    (
        account(0, "AH", upcard="2H", number=ONE_CARD, actions="bid1 bid0 bid0 bid1 AH 2H"),
        "seat 1 cannot hold 2H: it is out of play",
    ),
)

LAYOUTS = (
    # The ace is trumped, and the trumper then has to lead a club to the king.
    ({"players": 5}, ["AS KC", "2H 2C", "3S 3C", "4S 4C", "5S 5C"], "hearts", 0, [0], 1),
)

SHUFFLES = (
    (
        {"max_cards": 13},
        {"seed": 0, "index": 1532, "number": 0},
        "3C JC QC 6D JD KD 2H JH KH 2S 4S TS KS|2C 5C 9C KC AC 4D 5D 8D AD 4H AH 6S JS|"
        "7C 8C 3D 9D TD QD 6H 9H QH 3S 5S 7S AS|4C 6C TC 2D 7D 3H 5H 7H 8H TH 8S 9S QS|",
    ),
)
