"""Random matches that Euchre Game Notation can express, for the tests and the fuzzer."""

from dataclasses import replace

from forehand._records import egn_write
from harness import play_on, random_game, random_match


def expressible_match(rng, most_actions):
    """It has no `defend_any`, one limit and not two, and no start score for a third player."""
    game = replace(random_game("euchre", rng), defend_any=False)
    start = random_match(game, rng)
    if game.players == 3:
        start.pop("scores", None)
    if rng.random() < 0.5:
        game = replace(game, target=10**9)
    else:
        del start["max_deals"]
    return play_on(game.match(**start), rng, rng.randrange(most_actions))


def notation(match, *, open_hands):
    """The file's JSON data. Without `open_hands` it has only what a spectator sees."""
    data = egn_write.notation(match)
    if not open_hands:
        for deal in data["deals"]:
            del deal["initialState"]["playerCards"]
            bidding = deal["phases"][0]
            bidding.pop("discard", None)
            exchanges = bidding.get("cardExchanges", [])
            # Only the cards put under are face up, and they are sent from a seat to itself.
            exchanges[:] = [
                entry for entry in exchanges if entry.get("sender") == entry["receiver"]
            ]
    return data
