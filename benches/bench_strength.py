"""How well the bots play, and how honest advice is.

No weight or setting was chosen on these seeds.
"""

import math
import statistics

import forehand as fh
import spiel_table
from forehand.bots import ISMCTS, PIMC, Heuristic, Random, strongest
from positions import choices
from timing import duration, title

SEED = 2**50
# By game, the deals against Heuristic and against each search.
DEALS = {
    "euchre": (1500, 2000),
    "pitch": (300, 300),
    "preference": (150, 70),
    "spades": (60, 80),
    "klabberjass": (200, 300),
    "hearts": (40, 40),
    "oh_hell": (200, 200),
}
MATCHES = 240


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
    times = f"{duration(move_time(bot, views))} a move to {duration(seconds)}"
    return bot, f"`{kind.__name__}(effort={effort:g})`, {times}"


def test_deals(block):
    lines = [
        "| Game | Challenger | Field | Deals | Payoff a deal (95% interval) |",
        "|---|---|---|--:|--:|",
    ]
    for name, (few, many) in DEALS.items():
        game = fh.game(name)
        best, views = strongest(game), turns(game, 6)
        seconds = move_time(best, views)
        duels = [
            (Heuristic(), "`Heuristic`", Random(), "`Random`", 10_000),
            (best, "`strongest`", Heuristic(), "`Heuristic`", few),
            (best, "`strongest`", *given_time(PIMC, seconds, views), many),
            (best, "`strongest`", *given_time(ISMCTS, seconds, views), many),
        ]
        for bot, bot_name, field, field_name, deals in duels:
            result = fh.arena(game, bot, field, deals, seed=SEED)
            assert result.count == deals
            payoff = with_interval(result.mean, result.interval, "+.3g")
            low, high = result.interval
            if low <= 0 <= high:
                payoff += ", **not clear of zero**"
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
    shares = [spiel_table.share_won(SEED + i, ours, peer) for i in range(MATCHES // 3)]
    mean, margin = statistics.fmean(shares), 1.99 * statistics.stdev(shares) / len(shares) ** 0.5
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
    """The mean payoff, and its error, of `Heuristic` in real deals around a hand not yet called."""
    bot, payoffs = Heuristic(), []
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
            call, (truth, doubt) = Heuristic()(view), real_mean(view, 10_000)
            for seed in range(40):
                (ours,) = (e for e in fh.advise(view, seed=seed, effort=0.125) if e.action == call)
                covered.append(abs(ours.value - truth) <= 1.96 * math.hypot(ours.error, doubt))
        assert covered
        lines.append(f"| {title(name)} | {len(covered):,} | {statistics.fmean(covered):.1%} |")
    block("strength.md", "coverage", "\n".join(lines))
