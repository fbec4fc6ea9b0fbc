"""Questions about a finished deal, for the rare phases that specs list."""


def said(state, call):
    return any(action == call for _, action in state.history)


def was_thrown_in(state):
    return state.declarer is None


def declarer_scored(state):
    return state.declarer is not None and state.points()[state.declarer] > 0


def calls(state):
    return [action for _, action in state.history if action not in state.game.deck]


def held_a_bid(state):
    bids = [call for call in calls(state) if call.startswith("bid")]
    return len(set(bids)) < len(bids)
