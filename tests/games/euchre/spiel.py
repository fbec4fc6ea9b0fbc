"""How OpenSpiel numbers and deals its Euchre."""

SUITS = ("clubs", "diamonds", "hearts", "spades")
CARDS = [rank + suit for rank in "9TJQKA" for suit in "CDHS"]
PASS, FIRST_SUIT, ALONE, WITH_PARTNER = 24, 25, 29, 30


def same_deal(game, state):
    """OpenSpiel draws for the dealer, deals a card at a time from the dealer, and turns one up."""
    theirs = game.new_initial_state()
    theirs.apply_action_with_legality_check(state.dealer)
    hands = [list(state.dealt[(state.dealer + step) % 4]) for step in range(4)]
    for card in [*(card for cards in zip(*hands, strict=True) for card in cards), state.stock[0]]:
        theirs.apply_action_with_legality_check(CARDS.index(str(card)))
    return theirs
