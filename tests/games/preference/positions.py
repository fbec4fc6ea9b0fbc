"""Sample positions of Préférence. `games.base.Spec` says what each table holds."""

from games.base import account

# Seat 0's cards, as keywords of `game.view`.
PREFERENCE = {"seat": 0, "hand": "7C 8C 9C TC JH QH KH AH 7D 8D"}

BLUNDERS = {
    "going home with four sure tricks": (
        account(1, "AC KC QC JC 7D 8D 7H 8H 7S 8S", actions="hand pass pass clubs"),
        "home",
    ),
    "passing with ten sure tricks": (account(0, "AH KH QH JH TH 9H AS KS AD AC"), "pass"),
    "declaring with no honour": (
        account(2, "7C 8C 9C 7D 8D 9D 7H 8H 7S 8S", actions="pass pass"),
        "bid1 bid2 bid3 bid4 hand",
    ),
}

IMPOSSIBLE_VIEWS = (
    (PREFERENCE | {"actions": "bid1 pass pass"}, "action 3 .* talon must be"),
    (PREFERENCE | {"talon": "AS KS"}, "talon is given, but seat 0 sees"),
    (PREFERENCE | {"talon": "AS"}, "talon must be 2 cards, not 1"),
    (PREFERENCE | {"pot": 0}, "pot"),
)

LAYOUTS = (
    # The king has to beat the nine, and falls to the ace.
    ({}, ["9H QH", "KH 7H", "AH 8H"], "clubs", 0, [1], 0),
)

SORTED_HANDS = (("diamonds", ["AD JD TD", "AH KH JH TH 9H"]),)

SHUFFLES = (
    (
        {"players": 4},
        {"seed": 7, "dealer": 1},
        "7C TC QD KD AD 8H JH QH 7S QS||8C 9C QC AC TD JD 7H 9H 9S JS|"
        "JC KC 7D 9D TH KH AH 8S TS AS|KS 8D",
    ),
)
