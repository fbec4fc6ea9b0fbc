"""Sample positions of Klabberjass. `games.base.Spec` says what each table holds."""

from games.base import account

# Seat 0's cards, as keywords of `game.view`.
KLABBERJASS = {"seat": 0, "hand": "7C 9C JC 8D TD AS", "upcard": "KH"}
MADE = KLABBERJASS | {"draw": "QD 7S 9S", "bottom": "AC"}
HOLDING_A_RUN = MADE | {"draw": "9D 7S 9S"}

BLUNDERS = {
    "passing with the jack, nine and ace": (
        account(1, "JH 9H AH AS TS 7C", upcard="8H", actions="pass"),
        "pass",
    ),
    "keeping the dix when the jack is turned": (
        account(0, "7H 9H AH AS TS 7C", upcard="JH", actions="take", draw="8D KC QD", bottom="8S"),
        "pass",
    ),
}

IMPOSSIBLE_VIEWS = (
    (KLABBERJASS | {"actions": "take"}, "action 1 .* draw must be given"),
    (MADE, "draw is given, but seat 0 sees that only when trump is made"),
    (MADE | {"actions": "take swap"}, "action 2 .* needs the dix"),
    (MADE | {"draw": "7H 7S 9S", "actions": "take pass swap"}, "action 3 .* needs the dix"),
    (MADE | {"actions": "take", "runs": "TS JS QS"}, "runs is given, but"),
)

LAYOUTS = (({}, ["9S AH", "AS TH"], "spades", 0, [0], 2),)

THROWN_IN = (({}, (7, 6), "schmeiss accept", (0,)),)

SORTED_HANDS = (("hearts", ["JH 9H AH TH KH", "AD TD JD"]),)

SHUFFLES = (
    (
        {},
        {"seed": 0x0123456789ABCDEF, "index": 2**32},
        "AC 9D JD KD 7H 9S|8C AD QH KH TS JS|"
        "JH QD AH TD 8D 9C 8S TC JC 7D 7C QS AS 8H TH KC 9H KS QC 7S",
    ),
)
