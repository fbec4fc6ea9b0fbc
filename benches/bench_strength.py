"""How well the bots play, and how honest advice is.

No weight or setting was chosen on these seeds.
"""

import math
import statistics
from typing import NamedTuple

import forehand as fh
import spiel_table
from forehand.bots import ISMCTS, PIMC, Heuristic, Network, Random, level, strongest
from positions import choices
from timing import duration, title

SEED = 2**50


class Deals(NamedTuple):
    """How many deals `strongest` plays against each field. Slow games get fewer."""

    network: int
    search: int
    preset: int
    medium: int


DEALS = {
    "euchre": Deals(network=1600, search=500, preset=500, medium=600),
    "pitch": Deals(network=450, search=130, preset=100, medium=120),
    "preference": Deals(network=260, search=100, preset=120, medium=60),
    "spades": Deals(network=100, search=40, preset=36, medium=100),
    "klabberjass": Deals(network=480, search=200, preset=0, medium=200),
    "hearts": Deals(network=240, search=16, preset=50, medium=120),
    "oh_hell": Deals(network=340, search=100, preset=0, medium=80),
}
QUICK_DEALS = 20_000
# The effort of `strongest` against searches, which get as much time.
EFFORT = 0.25
MATCHES = 100


def with_interval(mean, interval, style):
    low, high = interval
    return f"{mean:{style}} ({low:{style}} to {high:{style}})".replace("-", "−")


def turns(game, deals):
    return choices(game.deal(SEED, index=index) for index in range(deals))


def move_time(bot, views):
    timed = spiel_table.Timed(bot)
    for view in views:
        timed(view)
    return timed.mean


def given_time(kind, seconds, views):
    """A search at the effort at which a move takes about `seconds`, and its name for the table."""
    effort = 1.0
    for _ in range(2):
        effort = float(f"{effort * seconds / move_time(kind(effort=effort), views):.2g}")
    bot = kind(effort=effort)
    times = f"{duration(move_time(bot, views))} a move to our {duration(seconds)}"
    return bot, f"`{kind.__name__}(effort={effort:g})`, {times}"


def lead(game, challenger, field, deals):
    """The challenger's payoff a deal, with its interval."""
    result = fh.arena(game, challenger, field, deals, seed=SEED)
    assert result.count == deals
    low, high = result.interval
    doubt = ", **not clear of zero**" if low <= 0 <= high else ""
    return with_interval(result.mean, result.interval, "+.3g") + doubt


def test_bots_that_do_not_search(block):
    lines = [
        "| Game | `Heuristic` over `Random` | `Network` over `Heuristic` "
        "| Easy over `Random` | Medium over easy |",
        "|---|--:|--:|--:|--:|",
    ]
    for name in fh.GAMES:
        game = fh.game(name)
        easy, medium = level(game, "easy"), level(game, "medium")
        pairs = (Heuristic(), Random()), (Network(), Heuristic()), (easy, Random()), (medium, easy)
        leads = " | ".join(lead(game, *pair, QUICK_DEALS) for pair in pairs)
        lines.append(f"| {title(name)} | {leads} |")
    block("strength.md", "quick", "\n".join(lines))


def test_hard_over_medium(block):
    lines = ["| Game | Deals | Hard over medium |", "|---|--:|--:|"]
    for name, deals in DEALS.items():
        game = fh.game(name)
        payoff = lead(game, level(game, "hard"), level(game, "medium"), deals.medium)
        lines.append(f"| {title(name)} | {deals.medium:,} | {payoff} |")
    block("strength.md", "levels", "\n".join(lines))


def test_presets(block):
    lines = [
        "| Game | Preset | `Network` over `Heuristic` | `strongest` over `Network` | Its deals |",
        "|---|---|--:|--:|--:|",
    ]
    for name, kind in fh.GAMES.items():
        for preset in kind.presets:
            game, deals = fh.game(name, preset), DEALS[name].preset
            learned = lead(game, Network(), Heuristic(), QUICK_DEALS // 2)
            searched = lead(game, strongest(game), Network(), deals)
            lines.append(f"| {title(name)} | `{preset}` | {learned} | {searched} | {deals:,} |")
    block("strength.md", "presets", "\n".join(lines))


def test_deals(block):
    lines = [
        "| Game | Challenger | Field | Deals | Payoff a deal (95% interval) |",
        "|---|---|---|--:|--:|",
    ]
    for name, (against_network, against_search, *_) in DEALS.items():
        game = fh.game(name)
        hurried, views = strongest(game, effort=EFFORT), turns(game, 4)
        seconds, label = move_time(hurried, views), f"`strongest(effort={EFFORT})`"
        duels = [
            (strongest(game), "`strongest`", Network(), "`Network`", against_network),
            (hurried, label, *given_time(PIMC, seconds, views), against_search),
            (hurried, label, *given_time(ISMCTS, seconds, views), against_search),
        ]
        for bot, bot_name, field, field_name, deals in duels:
            payoff = lead(game, bot, field, deals)
            lines.append(f"| {title(name)} | {bot_name} | {field_name} | {deals:,} | {payoff} |")
    block("strength.md", "deals", "\n".join(lines))


def test_euchre_matches(block):
    game = fh.Euchre()
    home = fh.arena_matches(game, strongest(game), Heuristic(), MATCHES, seed=SEED)

    # A few matches find the simulations that take as long as our move, with a tenth to spare.
    simulations = 200
    for seeds in (range(3), range(3, 13)):
        ours, peer = spiel_table.Timed(strongest(game, seed=1)), spiel_table.ismcts(simulations, 1)
        for seed in seeds:
            spiel_table.share_won(seed, ours, peer)
        simulations = round(simulations * 1.1 * ours.mean / peer.mean)
    ours, peer = spiel_table.Timed(strongest(game, seed=2)), spiel_table.ismcts(simulations, 2)
    shares = [spiel_table.share_won(SEED + i, ours, peer) for i in range(MATCHES // 2)]
    mean, margin = statistics.fmean(shares), 2.0 * statistics.stdev(shares) / len(shares) ** 0.5
    assert peer.mean > 0.95 * ours.mean

    times = (
        f"{simulations:,} simulations, {duration(peer.mean)} a move to our {duration(ours.mean)}"
    )
    rows = [
        ("`Heuristic`", MATCHES, home.mean, home.interval),
        (f"OpenSpiel's `ISMCTSBot` ({times})", len(shares), mean, (mean - margin, mean + margin)),
    ]
    lines = ["| Field | Pairs of matches | `strongest` wins (95% interval) |", "|---|--:|--:|"]
    lines += [f"| {who} | {n} | {with_interval(m, i, '.1%')} |" for who, n, m, i in rows]
    block("strength.md", "matches", "\n".join(lines))


def real_mean(view, deals):
    """The mean payoff, and its error, of `Network` in real deals around a hand not yet called."""
    bot, payoffs = Network(), []
    for state in view.samples(deals, SEED):
        while not state.is_over:
            state.apply(bot(state.view()))
        payoffs.append(state.payoffs()[view.seat])
    return statistics.fmean(payoffs), statistics.stdev(payoffs) / deals**0.5


def test_the_errors_of_advice(block):
    lines = ["| Game | Intervals | That cover |", "|---|--:|--:|"]
    for name in fh.GAMES:
        covered = []
        for index in range(10):
            view = fh.game(name).deal(SEED, index=index).view()
            call, (truth, doubt) = Network()(view), real_mean(view, 3000)
            for seed in range(20):
                (ours,) = (e for e in fh.advise(view, seed=seed, effort=0.125) if e.action == call)
                covered.append(abs(ours.value - truth) <= 1.96 * math.hypot(ours.error, doubt))
        assert covered
        lines.append(f"| {title(name)} | {len(covered):,} | {statistics.fmean(covered):.1%} |")
    block("strength.md", "coverage", "\n".join(lines))
