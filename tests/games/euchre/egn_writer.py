"""Writes our Euchre matches as Euchre Game Notation, for the tests and the fuzzer to read back."""


def notation(match, *, open_hands):
    """The file's JSON data. Without `open_hands` it has only what a spectator sees."""
    record = match.to_dict()
    options = record["options"]
    ruleset = {
        "std": options["stick_the_dealer"],
        "canadian": options["canadian_loner"],
        "defend_alone": options["defend_alone"],
        "loner_lead": options["lone_lead"].replace("maker", "loner").upper(),
        "min_rank": 15 - options["deck_size"] // 4,
        "winning_score": options["target"],
        "num_deals": record["max_deals"],
    }
    states = match.deals if match.is_over else (*match.deals, match.snapshot())
    return {
        "fileType": "Euchre Game Notation",
        "version": "1.4",
        "metadata": {
            "players": ["South", "West", "North", "East"],
            "initialScore": record["scores"][:2],
            "ruleset": ruleset,
        },
        "deals": [_deal(number, state, open_hands) for number, state in enumerate(states)],
    }


def _cards(cards):
    return [str(card).capitalize() for card in cards]


def _deal(number, state, open_hands):
    start = {"dealer": state.dealer, "upCard": _cards(state.stock)[0]}
    bidding = {"type": "EUCHRE_BIDDING", "calls": [], "isAlone": state.facts.alone}
    for position, (seat, action) in enumerate(state.history):
        phase, word = state.at(position).phase, str(action).removesuffix("-alone")
        if phase == "discard" and open_hands:
            bidding["discard"] = word.capitalize()
        elif word == "alone":
            bidding["aloneDefender"] = seat
        elif phase == "call" and word != "partner":
            bidding["calls"].append(word.capitalize() if word in ("pass", "order") else word[0])
    if open_hands:
        start["playerCards"] = [_cards(hand) for hand in state.dealt]
    plays = [*(trick.plays for trick in state.tricks), state.trick]
    tricks = [_cards(card for _, card in trick) for trick in plays if trick]
    phases = [bidding, {"type": "TRICK_PLAY", "tricks": tricks}] if tricks else [bidding]
    return {"dealNumber": number, "initialState": start, "phases": phases}
