"""Reading a match's table and new events, early and late in the match."""

import statistics

import forehand as fh
from timing import duration

LATE = 10_000
DEALS = 50
ROUNDS = 5


def match_at(deal):
    """A match of Euchre at the start of that deal, from 1, with its events counted so far."""
    match = fh.Euchre(target=100_000).match(1, max_deals=LATE + DEALS)
    bot = fh.bots.Heuristic(seed=1)
    for _ in range(deal - 1):
        state = match.snapshot()
        while not state.is_over:
            state.apply(action := bot(state.view()))
            match.apply(action)
    assert match.table(0)["deal"] == deal - 1
    return match


def serve(match, clock):
    """The mean times to read an action's events and the table. The match is left as it was."""
    bot, table = fh.bots.Heuristic(seed=1), match.table(0)
    last, actions, on_events, on_tables = table["deal"] + DEALS, 0, 0.0, 0.0
    while table["deal"] < last:
        match.apply(bot(match.view()))
        start = clock()
        events = match.events(0, table["next_event"])
        middle = clock()
        whole = match.table(0)
        on_events, on_tables = on_events + middle - start, on_tables + clock() - middle
        for event in events:
            table |= event["changes"]
        assert table == whole
        actions += 1
    for _ in range(actions):
        match.undo()
    return on_events / actions, on_tables / actions


def test_events_early_and_late(block, clock):
    early, late = match_at(1), match_at(LATE)
    rounds = [(*serve(early, clock), *serve(late, clock)) for _ in range(ROUNDS)]
    events, table, late_events, late_table = map(statistics.median, zip(*rounds, strict=True))
    lines = [
        f"| After one action | From deal 1 | From deal {LATE:,} | Ratio |",
        "|---|--:|--:|--:|",
    ]
    for work, first, last in (
        ("`match.events(seat, since)`", events, late_events),
        ("`match.table(seat)`", table, late_table),
    ):
        lines.append(f"| {work} | {duration(first)} | {duration(last)} | {last / first:.2f} |")
    block("servers.md", "serving", "\n".join(lines))
