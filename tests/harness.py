"""What the tests share: random options, deals and play for every game, on either engine.

Every draw comes from the `random.Random` passed in, so a failure repeats from its seed. All that
is particular to a game comes from its spec, in `games/`.
"""

import dataclasses

import forehand as fh
from forehand import reference
from games import SPECS
from games.base import per_team
from hypothesis import strategies as st

ENGINES = {"native": fh, "reference": reference}

# In the order of `GAMES`. A test in test_harness.py fails for a game that has no spec.
NAMES = tuple(name for name in fh.GAMES if name in SPECS)


def cases(table):
    """The rows of that table in every spec, each led by its game's name, for `parametrize`."""
    return [
        (name, *row) if isinstance(row, tuple) else (name, row)
        for name in NAMES
        for row in getattr(SPECS[name], table)
    ]


def is_allowed(name, options, engine=fh):
    try:
        engine.game(name, **options)
    except fh.RulesError:
        return False
    return True


def any_options(name, rng):
    """A value for every option of that game, in a combination that the rules may refuse."""
    return {option: rng.choice(values) for option, values in SPECS[name].options.items()}


def random_options(name, rng, engine=fh):
    """A value for every option of that game, in a combination that the rules allow.

    If a draw is refused, its values replace the defaults one by one in a random order, wherever
    the rules allow. Drawing afresh would seldom give a value that conflicts with many others.
    """
    wanted = any_options(name, rng)
    if is_allowed(name, wanted, engine):
        return wanted
    options = dataclasses.asdict(engine.game(name))
    # The second pass lets in an option that needs a later one.
    for option in rng.sample(list(wanted), len(wanted)) * 2:
        changed = options | {option: wanted[option]}
        if is_allowed(name, changed, engine):
            options = changed
    return options


def random_game(name, rng, engine=fh):
    return engine.game(name, **random_options(name, rng, engine))


def games(*names, engine=fh):
    """A Hypothesis strategy for the named games (by default all), with random options."""
    return st.builds(
        random_game,
        st.sampled_from(names or NAMES),
        st.randoms(use_true_random=False),
        st.just(engine),
    )


def on(engine, game):
    """The same game with the same options, on that engine."""
    return engine.game(game.name, **dataclasses.asdict(game))


def random_deal(game, rng):
    """Keywords for `game.deal`. One time in three, some cards are stacked."""
    deal = {
        "seed": rng.getrandbits(64),
        "index": rng.getrandbits(rng.choice((2, 64))),
        "dealer": rng.randrange(game.players),
        "scores": per_team(game, lambda: rng.randrange(10)),
    }
    deal |= SPECS[game.name].deal_keywords(game, rng)
    if rng.random() < 1 / 3:
        deal |= _stacked(game.deal(**deal), rng)
    return deal


def _stacked(state, rng):
    """Hands some seats the top of a suit, for voids, runs and sweeps that chance seldom gives.

    `state` is the same deal unstacked, which shows how many cards each hand and the stock take.
    """
    deck = [str(card) for card in state.game.deck]
    hands = [None] * state.game.players
    seats = [seat for seat, hand in enumerate(state.dealt) if hand]
    count = rng.randint(1, min(len(seats), 3))
    for seat, letter in zip(rng.sample(seats, count), rng.sample("CDHS", count), strict=True):
        size = min(rng.randint(3, 5), len(state.dealt[seat]))
        hands[seat] = [card for card in deck if card[1] == letter][-size:]
    # Now and then the first of those hands has the jokers too.
    jokers = [card for card in deck if card in ("LJ", "BJ")]
    if jokers and rng.random() < 0.5:
        first = next(hand for hand in hands if hand)
        first[: len(jokers)] = jokers
    if not state.stock:
        return {"hands": hands}
    free = [card for card in deck if not any(card in (hand or ()) for hand in hands)]
    return {"hands": hands, "stock": rng.sample([None, rng.choice(free)], 2)[: len(state.stock)]}


def random_match(game, rng):
    """Keywords for `game.match`: a short match, often resumed close to its end."""
    match = {
        "seed": rng.getrandbits(64),
        "dealer": rng.randrange(game.players),
        "max_deals": rng.randint(1, 6),
    }
    if rng.random() < 1 / 3:
        return match
    return match | SPECS[game.name].match_keywords(game, rng)


def steered_action(table, rng):
    """A random legal action of a state, match or view, leaning towards the rare phases."""
    return SPECS[table.game.name].steer(table.legal_actions(), rng)


def play_on(table, rng, steps=None):
    """Takes steered actions on a state or match, to its end or for that many steps."""
    while not table.is_over and steps != 0:
        table.apply(steered_action(table, rng))
        steps = steps and steps - 1
    return table


def random_state(game, rng):
    """A deal stopped at a random point, which may be its start or its end."""
    state = play_on(game.deal(**random_deal(game, rng)), rng)
    return state.at(rng.randint(0, len(state.history)))


def advised(state):
    return fh.bots.Heuristic()(state.view())


def played_out(state, bot=None):
    """Plays the deal to its end with `bot`, or else the heuristic, in every seat."""
    while not state.is_over:
        state.apply(bot(state.view()) if bot else advised(state))
    return state


def suit(letter, game):
    return fh.CardSet(card for card in game.deck if str(card)[1] == letter)


def tensor_parts(view):
    tensor = view.tensor()
    return {name: tensor[where] for name, where in view.game.tensor_layout.items()}


def is_hidden(state, seat):
    """Whether the next action is a card that goes face down, where `seat` cannot see it."""
    if state.phase != "discard" or state.to_act == seat:
        return False
    return not SPECS[state.game.name].discards_face_up(state)


def seen_as_dealt(state, seat):
    """The `hand` of `game.view`: the cards dealt, or `None` for a seat that is still blind."""
    return None if SPECS[state.game.name].is_blind(state, seat) else state.dealt[seat]


def _recalled(state, count, seat):
    """An action as `seat` can tell it now. A card given to it is known once it has arrived."""
    _, action = state.history[count]
    if not is_hidden(state.at(count), seat):
        return action
    later = range(count + 1, len(state.history) + 1)
    return action if any(action in state.at(step).hand(seat) for step in later) else "?"


def carried_into(state):
    """The keywords of `deal` and `view` that say where a match stands, beside dealer and scores."""
    spec = SPECS[state.game.name]
    keywords = (*spec.carried, "number") if spec.is_numbered else spec.carried
    return {keyword: getattr(state.facts, keyword) for keyword in keywords}


def told(state, seat):
    """The keywords of `game.view`, read from the cards as the rules lay them out."""
    spec = SPECS[state.game.name]
    actions = [_recalled(state, count, seat) for count in range(len(state.history))]
    known = {"dealer": state.dealer, "scores": state.scores, "actions": actions}
    return known | carried_into(state) | spec.shown(state, seat)


def plain(value):
    """Any value of either engine as built-in data, so that the two can be compared."""
    if value is None or type(value) in (bool, int, float):
        return value
    if type(value).__name__ in ("Card", "Call"):
        return str(value)
    if isinstance(value, tuple):
        return tuple([plain(item) for item in value])
    if dataclasses.is_dataclass(value):
        return {
            field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)
        }
    if not isinstance(value, str) and hasattr(value, "isdisjoint"):
        return " ".join(map(str, value))
    return str(value)


def summary(state):
    """Everything that a state of either engine says about the rules, as built-in data."""
    seats = range(state.game.players)
    attributes = (
        *("dealer", "scores", "to_act", "is_over", "phase", "dealt", "stock", "trump", "declarer"),
        *("sitting_out", "trick", "tricks_won", "history", "facts"),
    )
    found = {name: getattr(state, name) for name in attributes}
    found.update(
        legal_actions=state.legal_actions(),
        legal_ids=state.legal_ids(),
        hands=tuple(state.hand(seat) for seat in seats),
        sides=tuple(state.side(seat) for seat in seats),
        tricks=tuple((trick.plays, trick.winner) for trick in state.tricks),
        points=state.points(),
        # Thirds and sevenths may differ in their last bit with the order of the sum.
        payoffs=tuple(round(payoff, 9) for payoff in state.payoffs()),
    )
    return {name: plain(value) for name, value in found.items()}


def match_summary(match):
    """The same for a match, without its deals."""
    names = ["to_act", "is_over", "scores", "winners", *SPECS[match.game.name].carried]
    found = {name: plain(getattr(match, name)) for name in names}
    return found | {"legal_actions": plain(match.legal_actions())}


def finished_deals(name, rng, count=400):
    """Deals under random options, played to their ends."""
    for _ in range(count):
        game = random_game(name, rng)
        yield play_on(game.deal(**random_deal(game, rng)), rng)


def played_deals(name, rng, count=400):
    """Those of `finished_deals` that were not thrown in."""
    deals = finished_deals(name, rng, count)
    return (deal for deal in deals if deal.tricks or deal.declarer is not None)
