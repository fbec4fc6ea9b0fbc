"""What a game's `spec.py` can say, with the defaults."""

EITHER = (False, True)


def account(seat, hand, **known):
    """Keywords for `game.view`."""
    return {"seat": seat, "hand": hand, **known}


def per_team(game, draw):
    """A value for each seat, drawn once for each team."""
    by_team = [draw() for _ in game.teams]
    return [by_team[team] for team in game.teams]


class Spec:
    """A game's subclass sets `options`, `defaults` and `rare`, and whatever else differs.

    A spec is data and draws: importing one calls neither engine.
    """

    def __init_subclass__(cls):
        if unknown := [n for n in vars(cls) if not n.startswith("_") and not hasattr(Spec, n)]:
            raise TypeError(f"no test reads {', '.join(unknown)} of {cls.__name__}")

    # Options.

    # The values that each option is drawn from, in the game's order of options. The harness steps
    # round refused combinations by itself. Small targets make matches end.
    options = {}
    # Each option's default by the rule book, in the same order.
    defaults = ()
    # Rows of an option, values that it allows, and values that it refuses.
    limits = ()
    # Pairs of options that the rules refuse together.
    refused = ()
    # For an option that is refused by itself, the others that it needs.
    needs = {}
    # The options of each preset, by the rule book.
    presets = {}
    # Grids of the options that change the ids or the tensor layout. A grid's keys are part of its
    # lines in released.txt, so new options go into a new grid.
    shapes = ({},)
    # Sets of options that between them give every call an id.
    all_calls = ({},)
    # Rows of a part of an option's name, and the option that it must suggest.
    hints = ()
    # Flags that make a match of `forehand play` short.
    short_match = "--deals 2"

    # The shape of the game.

    has_declarer = True
    # Whether players are shown their points without the minus.
    counts_penalties = False
    trumps = ("clubs", "diamonds", "hearts", "spades")
    lead_names_trump = False
    # The true-or-false keywords of `game.legal_plays`.
    play_flags = ()
    # What a match carries from deal to deal besides the scores, and which of those have an entry
    # for each seat. Each is a keyword of `deal`, a fact, and an attribute of a match.
    carried = ()
    carried_by_seat = ()
    # Whether `deal` and `view` take a `number`, which is a fact too.
    is_numbered = False

    def seats_in_play(self, game):
        """The most seats that play to one trick."""
        return game.players

    def shown(self, state, seat):
        """Keywords of `game.view` for what `seat` has seen beside its hand and the actions."""
        return {}

    def is_blind(self, state, seat):
        """Whether `seat` has yet to see its cards."""
        return False

    def discards_face_up(self, state):
        """Whether everybody sees the discard that `state` is waiting for."""
        return False

    def scores_change_the_calls(self, game):
        """Whether what may be said in a deal depends on how far apart the scores are."""
        return False

    # Random deals, matches and play.

    # A resumed match starts at most this far short of its target.
    reach = 90
    # Actions that may open any deal under the default options.
    opening = ""
    # Tests of a finished deal, by name. Steered play must reach each, and both engines replay it.
    rare = {}

    def deal_keywords(self, game, rng):
        """Keywords of `game.deal` that are this game's own."""
        return {}

    def match_keywords(self, game, rng):
        """Keywords of `game.match` that resume a match close to its end."""
        reach = min(game.target, self.reach)
        return {"scores": per_team(game, lambda: game.target - rng.randint(1, reach))}

    def steer(self, legal, rng):
        """One of the legal actions. Uniform play would hardly ever pass a whole round."""
        if str(legal[0]) == "pass" and rng.random() < 0.6:
            return legal[0]
        return rng.choice(legal)

    # Searches.

    # Deals enough for the strongest bot, at little effort, to beat the heuristic beyond doubt.
    arena_deals = 100
    # Whether the first tricks of a deal take too long to solve in a test.
    slow_to_solve = False
    # Keywords of `match` for a lead that one deal can hardly undo, and calls that could lose it.
    safe_lead = None

    # Sample positions, worked out from the rules. Unless a row has options, they are the defaults.

    # By name: keywords of `view`, and the actions that would make a partner wince.
    blunders = {}
    # Rows of keywords that `view` must refuse, and a pattern for its message.
    impossible_views = ()
    # Rows of options, hands, trump, leader and side for `solve_layout`, and the side's tricks.
    layouts = ()
    # Rows of options, scores, calls that throw a deal in, and the winners if the match ends so.
    thrown_in = ()
    # Rows of a trump, and the suits into which a player sorts 9H TH JH KH AH TD JD AD.
    sorted_hands = ()
    # These never change: rows of options, keywords of `deal`, and the hands and then the stock.
    shuffles = ()
    # Indexes at which the shuffle of seed 0 throws one word away.
    biased_indexes = ()
