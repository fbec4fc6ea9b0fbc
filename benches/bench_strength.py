"""How well the bots play, how long they think, and how honest advice is.

No weight or setting was chosen on these seeds.
"""

import statistics

import forehand as fh
import pytest
import spiel_table
from forehand.bots import ISMCTS, PIMC, Heuristic, Random, strongest
from peers import choices
from timing import digits, duration

SEED = 2**50
# By game, the deals against Heuristic and against each search.
DEALS = {
    "euchre": (2000, 3000),
    "pitch": (300, 300),
    "preference": (200, 300),
    "spades": (100, 500),
    "klabberjass": (300, 500),
}
MATCHES = 300


def with_interval(mean, interval, style):
    low, high = interval
    return f"{mean:{style}} ({low:{style}} to {high:{style}})".replace("-", "−")


def title(name):
    return {"preference": "Préférence"}.get(name, name.title())


def test_deals(block):
    lines = [
        "| Game | Challenger | Field | Deals | Payoff a deal (95% interval) |",
        "|---|---|---|--:|--:|",
    ]
    for name, (few, many) in DEALS.items():
        game = fh.game(name)
        duels = [(Heuristic(), Random(), 10_000), (strongest(game), Heuristic(), few)]
        duels += [(strongest(game), field, many) for field in (PIMC(), ISMCTS())]
        for bot, field, deals in duels:
            result = fh.arena(game, bot, field, deals, seed=SEED)
            assert result.count == deals
            names = " | ".join(f"`{repr(each).partition('(')[0]}`" for each in (bot, field))
            payoff = with_interval(result.mean, result.interval, "+.3g")
            verdict = "" if result.interval[0] > 0 else ", **not clear of zero**"
            lines.append(f"| {title(name)} | {names} | {deals:,} | {payoff}{verdict} |")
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


def turns(game, deals):
    return choices(game.deal(SEED, index=index) for index in range(deals))


@pytest.mark.parametrize("name", fh.GAMES)
def test_a_move(figure, name):
    game, limit = fh.game(name), 0.02 if name == "euchre" else 0.1
    bot = spiel_table.Timed(strongest(game, seed=1))
    assert all(bot(view) in view.legal_actions() for view in turns(game, 20))
    work = f"An unforced `strongest` move in {title(name)}"
    figure(work, duration(bot.mean), f"under {duration(limit)}", bot.mean < limit)


@pytest.mark.parametrize("name", fh.GAMES)
def test_advice_on_a_first_call(figure, clock, name):
    times, errors = [], []
    for index in range(10):
        view, start = fh.game(name).deal(SEED, index=index).view(), clock()
        advice = fh.advise(view, seed=1)
        times.append(clock() - start)
        errors += [estimate.error for estimate in advice]
        assert {estimate.action for estimate in advice} == set(view.legal_actions())
    work = f"`advise` on a first call in {title(name)}, slowest of 10"
    figure(work, duration(max(times)), "under 1 s", max(times) < 1)
    if name == "euchre":
        figure("Its largest standard error", digits(max(errors)), "under 0.05", max(errors) < 0.05)


def test_the_errors_of_advice(block):
    lines = ["| Game | Intervals | That cover |", "|---|--:|--:|"]
    for name in fh.GAMES:
        views, covered = list(turns(fh.game(name), 8)), []
        for view in views[:: len(views) // 20][:20]:
            truth = {e.action: e.value for e in fh.advise(view, seed=SEED, effort=16)}
            estimates = [e for seed in range(10) for e in fh.advise(view, seed=seed)]
            unsure = [e for e in estimates if abs(e.value - truth[e.action]) > 1e-9]
            covered += [abs(e.value - truth[e.action]) <= 1.96 * e.error for e in unsure]
        assert covered
        lines.append(f"| {title(name)} | {len(covered):,} | {statistics.fmean(covered):.1%} |")
    block("strength.md", "coverage", "\n".join(lines))
