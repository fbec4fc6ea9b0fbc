"""Computes the tables and the chart of docs/strategy.md, and writes them into that page.

Every question is answered in one way: deal many hands that fit it, take each choice in the same
deals, and let the network play them out. It takes a minute or two. For a rough answer sooner, give
a `--scale` below 1.
"""

from __future__ import annotations

import argparse
import itertools
import math
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

import forehand as fh
import numpy as np
from numpy.typing import NDArray

GAME = fh.Euchre()
NETWORK = fh.bots.Network()
SEED = 2**53
# Seat 3 deals, so seat 0 speaks first.
SEATS = ("First seat", "Second seat", "Third seat", "Dealer")
DEALER = 3
# The upcard is always a heart.
JACK = fh.Card("JH")
SMALL_UPCARDS = tuple(fh.CardSet("9H TH QH KH AH"))
# A figure from fewer deals than this is left out.
MIN_DEALS = 30
# The chances of winning are found this many times apart, which shows their error.
REPEATS = 10

Numbers = NDArray[np.float64]
Start = tuple[Iterable[fh.Card], fh.Card]  # A hand, and the upcard.


# Comparing choices.


@dataclass(frozen=True)
class Gain:
    """How much better one choice does than another, with its standard error."""

    mean: float
    error: float

    @classmethod
    def of(cls, differences: Numbers) -> Gain:
        if len(differences) < MIN_DEALS:
            return cls(math.nan, math.nan)
        return cls(differences.mean(), differences.std(ddof=1) / math.sqrt(len(differences)))

    @property
    def is_clear(self) -> bool:
        return abs(self.mean) > 2 * self.error

    def text(self, places: int = 2) -> str:
        if math.isnan(self.mean):
            return "too rare"
        figure = f"{signed(self.mean, places)} ± {self.error:.{places}f}"
        return f"**{figure}**" if self.is_clear and self.mean > 0 else figure


def signed(number: float, places: int) -> str:
    return f"{round(number, places) + 0.0:+.{places}f}".replace("-", "−")


class Dealer:
    """Deals from one seed, and never the same deal twice. `scale` multiplies every count."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.indexes = itertools.count()
        self.rng = random.Random(SEED)

    def any_deals(self, count: int, scores: Sequence[int] | None = None) -> list[fh.State]:
        indexes = itertools.islice(self.indexes, math.ceil(count * self.scale))
        return [GAME.deal(SEED, index=index, scores=scores) for index in indexes]

    def after_passes(
        self, count: int, starts: Sequence[Start], passes: int, scores: Sequence[int] | None = None
    ) -> list[fh.State]:
        """Deals in which the seat that speaks after `passes` passes has one of `starts`.

        Only those are kept in which the network does pass each time, since passes say much about
        the other hands.
        """
        deals, hands = [], [None] * GAME.players
        for hand, upcard in self.rng.choices(starts, k=math.ceil(count * self.scale)):
            hands[passes % GAME.players] = hand
            deal = GAME.deal(
                SEED, index=next(self.indexes), hands=hands, stock=[upcard], scores=scores
            )
            for _ in range(passes):
                if NETWORK(deal.view()) != "pass":
                    break
                deal.apply("pass")
            else:
                deals.append(deal)
        return deals


def played_out(deals: Sequence[fh.State], choice: str | list[int] | None = None) -> fh.StateBatch:
    """The ends of `deals` after one call for all, or an action's id for each."""
    if not deals:
        return fh.StateBatch.deal(GAME, 0)
    batch = fh.StateBatch(deals)
    if choice is not None:
        batch.apply(choice)
    batch.play_out(NETWORK)
    return batch


def payoffs(deals: Sequence[fh.State], choice: str | list[int]) -> Numbers:
    """Our points less theirs in each deal, where we are the seat that makes the choice."""
    seats = np.array([deal.to_act for deal in deals], dtype=int)
    return played_out(deals, choice).payoffs()[np.arange(len(deals)), seats]


def table(head: Sequence[str], rows: Iterable[Sequence[str]], words: int = 1) -> str:
    """A Markdown table, whose first `words` columns are not numbers."""
    lines = [f"| {' | '.join(row)} |" for row in (head, *rows)]
    return "\n".join([lines[0], "|" + "---|" * words + "--:|" * (len(head) - words), *lines[1:]])


# Kinds of hand.

BOWERS = ("no bower", "left", "right", "both bowers")
HOLDINGS = (
    "No trump",
    *(f"One trump, {bowers}" for bowers in BOWERS[:3]),
    *(f"{count} trumps, {bowers}" for count in ("Two", "Three") for bowers in BOWERS),
    *(f"Four or five trumps, {bowers}" for bowers in BOWERS),
)


@cache
def trumps(suit: str) -> tuple[fh.Card, ...]:
    """From the right bower down."""
    return GAME.arrange(GAME.deck, suit)[:7]


def holding(hand: fh.CardSet, suit: str) -> str:
    right, left, *others = (card in hand for card in trumps(suit))
    count = right + left + sum(others)
    if not count:
        return HOLDINGS[0]
    length = ("One trump", "Two trumps", "Three trumps", "Four or five trumps")[min(count, 4) - 1]
    return f"{length}, {BOWERS[2 * right + left]}"


@cache
def side_aces(suit: str) -> fh.CardSet:
    return fh.CardSet("AC AD AH AS") - trumps(suit)


@cache
def starts_by_kind(
    upcards: tuple[fh.Card, ...], suit: str = "hearts", takes_upcard: bool = False
) -> dict[tuple[str, int], list[Start]]:
    """Every hand beside each of `upcards`, by its trumps in `suit` and its side aces, up to two."""
    kinds = defaultdict(list)
    for cards in itertools.combinations(GAME.deck, 5):
        hand = fh.CardSet(cards)
        aces = min(len(hand & side_aces(suit)), 2)
        as_dealt = holding(hand, suit)
        for upcard in upcards:
            if upcard not in hand:
                held = holding(hand | [upcard], suit) if takes_upcard else as_dealt
                kinds[held, aces].append((hand, upcard))
    return dict(kinds)


# What to order with.

COLOURS = {"pass": "#e4e4e4", "order": "#8fd0a8", "alone": "#86b8ea", "close": "#fbeaa5"}
LEGEND = {
    "pass": "Pass",
    "close": "Too close to call",
    "order": "Order it up",
    "alone": "Go alone (A)",
}
PANELS = {"A nine, ten, queen, king or ace is up": SMALL_UPCARDS, "The jack is up": (JACK,)}

# By seat, holding and side aces: what to do, and the gain of the better bid over a pass.
Panel = dict[tuple[int, str, int], tuple[str, Gain]]


def ordering(dealer: Dealer, upcards: tuple[fh.Card, ...]) -> Panel:
    cells = {}
    for seat in range(GAME.players):
        for (held, aces), starts in starts_by_kind(upcards, takes_upcard=seat == DEALER).items():
            deals = dealer.after_passes((1500, 1800, 2600, 3000)[seat], starts, passes=seat)
            passed, ordered, alone = (payoffs(deals, c) for c in ("pass", "order", "order-alone"))
            is_lone = Gain.of(alone - ordered).mean > 0
            gain = Gain.of((alone if is_lone else ordered) - passed)
            verdict = "pass" if gain.mean < 0 else "alone" if is_lone else "order"
            if len(deals) >= MIN_DEALS:
                cells[seat, held, aces] = (verdict if gain.is_clear else "close"), gain
    return cells


def chart(panels: dict[str, Panel]) -> str:
    left, width, height, gap = 225, 50, 24, 12
    parts = []

    def write(x: float, y: float, text: str, anchor: str = "middle", weight: int = 400) -> None:
        style = f'text-anchor="{anchor}" font-weight="{weight}"'
        parts.append(f'<text x="{x:g}" y="{y + 17:g}" {style}>{text}</text>')

    def fill(x: float, y: float, verdict: str) -> None:
        size = f'width="{width - 2}" height="{height - 2}"'
        parts.append(f'<rect x="{x + 1:g}" y="{y + 1:g}" {size} fill="{COLOURS[verdict]}"/>')

    def column(seat: int, aces: float) -> float:
        return left + seat * (3 * width + gap) + aces * width

    y = 10
    for place, (verdict, words) in enumerate(LEGEND.items()):
        fill(10 + 200 * place, y, verdict)
        write(16 + 200 * place + width, y, words, "start")
    for title, cells in panels.items():
        y += 2 * height
        write(10, y, title, "start", 700)
        y += height
        write(left - 8, y + height, "Side aces", "end")
        for seat, name in enumerate(SEATS):
            write(column(seat, 1.5), y, name, weight=700)
            for aces, label in enumerate(("0", "1", "2+")):
                write(column(seat, aces + 0.5), y + height, label)
        y += height
        for held in HOLDINGS:
            row = {(seat, aces): cell for (seat, of, aces), cell in cells.items() if of == held}
            if row:
                y += height
                write(left - 8, y, held, "end")
            for (seat, aces), (verdict, gain) in row.items():
                fill(column(seat, aces), y, verdict)
                mark = " A" if verdict == "alone" else ""
                write(column(seat, aces + 0.5), y, signed(gain.mean, 1) + mark)
    size = f'width="{column(4, 0)}" height="{y + height + 10}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    )
    return "\n".join([head, f'<rect {size} fill="#fff"/>', *parts, "</svg>\n"])


def ordering_summary(panels: dict[str, Panel]) -> str:
    """For each seat, the fewest side aces with which each holding clearly bids."""
    cells = next(iter(panels.values()))

    def needs(seat: int, held: str) -> str:
        verdicts = {a: cells[seat, held, a][0] for a in range(3) if (seat, held, a) in cells}
        for least in verdicts:
            if all(verdicts[aces] in ("order", "alone") for aces in verdicts if aces >= least):
                return ("Always", "With an ace", "With two aces")[least]
        return "No" if verdicts else ""

    rows = [[held, *(needs(seat, held) for seat in range(GAME.players))] for held in HOLDINGS]
    errors = [gain.error for panel in panels.values() for _, gain in panel.values()]
    return (
        f"The chart's figures have errors of {fmean(errors):.2f} on average, and of "
        f"{max(errors):.2f} at most.\nIn short, when the upcard is not the jack, a bid is clearly "
        f"better than a pass with these hands:\n\n{table(['Your trumps', *SEATS], rows, words=5)}"
    )


# Going alone.

# The last trump of each is the one that a dealer picks up.
LONE_HANDS = (
    "JH JD AH KH 9C",
    "JH JD AH AS KS",
    "JH JD AH AS 9C",
    "JH JD AH TS 9C",
    "JH JD TH AS 9C",
    "JH JD TH TS 9C",
    "JH AH KH AS 9C",
    "JH AH KH TS 9C",
    "JH QH TH AS AC",
    "JH KH QH TH 9C",
    "JD AH KH AS AC",
    "JD AH KH QH 9C",
    "AH KH QH TH AS",
    "JH JD AS AC 9C",
    "JH AH AS KS AC",
)


def pretty(cards: str) -> str:
    return cards.translate(str.maketrans({"C": "♣", "D": "♦", "H": "♥", "S": "♠", "T": "10"}))


def going_alone(dealer: Dealer) -> str:
    rows = []
    for text in LONE_HANDS:
        hand, row = fh.CardSet(text), [pretty(text)]
        taken_up = [card for card in text.split() if card.endswith("H")][-1]
        for seat in range(GAME.players):
            start = (hand, fh.Card("9H"))
            if seat == DEALER:
                start = ((hand - taken_up) | "9D", fh.Card(taken_up))
            deals = dealer.after_passes(3000, [start], passes=seat)
            alone = payoffs(deals, "order-alone")
            row.append(Gain.of(alone - payoffs(deals, "order")).text())
            if seat == 0:
                results = [f"{np.mean(alone == 4):.0%}", f"{np.mean(alone < 0):.0%}"]
        rows.append(row + results)
    return table(["Your hand", *SEATS, "All five", "Euchred"], rows)


# Calling next.


def calling_next(dealer: Dealer) -> str:
    """Hearts are turned down, so diamonds are next, and spades are across."""
    holdings = [HOLDINGS[3], *HOLDINGS[4:11]]
    gains = {}
    for held, seat, suit in itertools.product(holdings, (0, 1), ("diamonds", "spades")):
        kinds = starts_by_kind((JACK, *SMALL_UPCARDS), suit)
        starts = [start for aces in range(3) for start in kinds[held, aces]]
        deals = dealer.after_passes(12_000, starts, passes=GAME.players + seat)
        gains[held, seat, suit] = Gain.of(payoffs(deals, suit) - payoffs(deals, "pass"))

    verdicts = []
    for seat in (0, 1):
        pairs = [(gains[held, seat, "diamonds"], gains[held, seat, "spades"]) for held in holdings]
        edge = Gain(
            fmean(next_suit.mean - across.mean for next_suit, across in pairs),
            math.hypot(*(gain.error for pair in pairs for gain in pair)) / len(pairs),
        )
        better, worse = ("next", "across") if edge.mean > 0 else ("across", "in next")
        verdict = "neither kind of suit is clearly the better call"
        if edge.is_clear:
            verdict = (
                f"calling {better} gains {abs(edge.mean):.2f} ± {edge.error:.2f} more than calling "
                f"with the same trumps {worse}"
            )
        verdicts.append(f"- In {SEATS[seat].lower()}, {verdict}.")
    head = [f"{SEATS[seat]}, {suit}" for seat in (0, 1) for suit in ("next", "across")]
    rows = [[held, *(gains[key].text() for key in gains if key[0] == held)] for held in holdings]
    lines = "\n".join(verdicts)
    return f"{table(['Your trumps', *head], rows)}\n\nOn average over these rows:\n\n{lines}"


# Leading.


@dataclass(frozen=True)
class Leader:
    """What the player on lead has. Each list runs from its best card down."""

    role: str
    trumps: list[fh.Card]
    aces: list[fh.Card]
    small: list[fh.Card]
    """The side cards below the ace."""
    has_top_trump: bool
    """Whether no trump that may still be out beats the best one here."""
    has_bower: bool

    @classmethod
    def of(cls, deal: fh.State) -> Leader:
        hand, order = deal.hand(deal.to_act), trumps(deal.trump)
        role = ("maker", "defender", "partner", "defender")[(deal.declarer - deal.to_act) % 4]
        if deal.facts.alone:
            role = f"lone {role}"
        played = [card for trick in deal.tricks for _, card in trick.plays]
        side = sorted(hand - order, key=lambda card: "AKQJT9".index(card.rank))
        return cls(
            role,
            trumps=[card for card in order if card in hand],
            aces=[card for card in side if card.rank == "A"],
            small=[card for card in side if card.rank != "A"],
            has_top_trump=next((card in hand for card in order if card not in played), False),
            has_bower=order[0] in hand or order[1] in hand,
        )


# Each gives the card to lead as a list of one, or an empty list if the hand has no such card.
LEADS: dict[str, Callable[[Leader], list[fh.Card]]] = {
    "your best trump": lambda you: you.trumps[:1],
    "your lowest trump": lambda you: you.trumps[1:][-1:],
    "a side ace": lambda you: you.aces[:1],
    "your lowest side card": lambda you: you.small[-1:],
}
HIGH, LOW, ACE, SMALL = LEADS

# A situation, the leader's role in it, what else it needs, and two leads to compare.
Question = tuple[str, str, Callable[[Leader], object], str, str]
FIRST_LEADS: list[Question] = [
    ("You made trump, and have the right", "maker", lambda you: you.has_top_trump, HIGH, ACE),
    ("You made trump, and have the right", "maker", lambda you: you.has_top_trump, HIGH, LOW),
    ("You made trump without the right", "maker", lambda you: not you.has_top_trump, HIGH, LOW),
    ("You made trump without the right", "maker", lambda you: not you.has_top_trump, LOW, ACE),
    ("Partner made trump, and you have a bower", "partner", lambda you: you.has_bower, HIGH, SMALL),
    ("Partner made trump; you have no bower", "partner", lambda you: not you.has_bower, HIGH, ACE),
    (
        "Partner made trump; you have no bower",
        "partner",
        lambda you: not you.has_bower,
        HIGH,
        SMALL,
    ),
    ("They made trump", "defender", lambda you: True, ACE, SMALL),
    ("They made trump", "defender", lambda you: True, HIGH, SMALL),
    (
        "They go alone; you have one ace",
        "lone defender",
        lambda you: len(you.aces) == 1,
        ACE,
        SMALL,
    ),
    ("They go alone; you have more", "lone defender", lambda you: len(you.aces) > 1, ACE, SMALL),
]
SECOND_LEADS: list[Question] = [
    (f"{count}, {words}", "maker", has, HIGH, other)
    for count, words, has in (
        ("One trump", "the best one out", lambda y: len(y.trumps) == 1 and y.has_top_trump),
        ("One trump", "not the best", lambda y: len(y.trumps) == 1 and not y.has_top_trump),
        ("More trumps", "with the best", lambda y: len(y.trumps) > 1 and y.has_top_trump),
        ("More trumps", "without the best", lambda y: len(y.trumps) > 1 and not y.has_top_trump),
    )
    for other in (ACE, SMALL)
]


def positions_on_lead(dealer: Dealer) -> tuple[list[fh.State], list[fh.State]]:
    """First leads in the network's own deals, and second ones by whoever led a trump and won."""
    first, second = [], []
    for deal in played_out(dealer.any_deals(120_000)):
        trick = deal.tricks[0]
        start = len(deal.history) - 5 * len(trick.plays)
        first.append(deal.at(start))
        leader, card = trick.plays[0]
        if leader == trick.winner and card in trumps(deal.trump):
            second.append(deal.at(start + len(trick.plays)))
    return first, second


def leading(deals: Sequence[fh.State], questions: Sequence[Question], heading: str) -> str:
    by_role = defaultdict(list)
    for deal in deals:
        you = Leader.of(deal)
        by_role[you.role].append((deal, you))
    rows = []
    for situation, role, applies, *leads in questions:
        able = (
            (deal, you)
            for deal, you in by_role[role]
            if applies(you) and all(LEADS[lead](you) for lead in leads)
        )
        cases = list(itertools.islice(able, 8000))
        one, other = (
            payoffs([deal for deal, _ in cases], [GAME.id(*LEADS[lead](you)) for _, you in cases])
            for lead in leads
        )
        gain = Gain.of(one - other)
        if gain.mean < 0:
            gain, leads = Gain(-gain.mean, gain.error), leads[::-1]
        verdict = "Lead {}, not {}" if gain.is_clear else "Either {} or {}"
        if len(cases) >= MIN_DEALS:
            rows.append([situation, verdict.format(*leads), gain.text()])
    return table([heading, "Verdict", "Gain"], rows, words=2)


# The score.


def chances_of_winning(dealer: Dealer) -> Numbers:
    """The dealing team's chance in each repeat, by its score and then by the other team's.

    Somebody scores in every deal, so each score leads only to scores with a higher total.
    """
    size = GAME.target + 4
    chances = np.zeros((REPEATS, size, size))
    chances[:, GAME.target :, : GAME.target] = 1
    scores = itertools.product(range(GAME.target), repeat=2)
    for ours, theirs in sorted(scores, key=sum, reverse=True):
        # One deal settles more near the end, and the table on blocking rests on those scores.
        count = 4000 if min(ours, theirs) >= 6 else 700
        for repeat in chances:
            points = played_out(dealer.any_deals(count, (theirs, ours) * 2)).points()
            repeat[ours, theirs] = 1 - repeat[theirs + points[:, 0], ours + points[:, 1]].mean()
    return chances


def error_of_mean(repeats: Numbers) -> Numbers:
    return repeats.std(axis=0, ddof=1) / math.sqrt(REPEATS)


def winning(chances: Numbers) -> str:
    scores, means = range(GAME.target), chances.mean(axis=0)
    rows = [[f"**{us}**", *(f"{100 * means[us, them]:.0f}" for them in scores)] for us in scores]
    return (
        f"{table(['You deal, with', *(f'They: {them}' for them in scores)], rows)}\n\n"
        f"No figure has an error above {100 * error_of_mean(chances).max():.1f}. The team that "
        f"deals first wins {means[0, 0]:.1%} of matches."
    )


BLOCKING_SCORES = ((9, 6), (9, 7), (8, 6), (9, 5))
BLOCKING_HANDS = HOLDINGS[:6]
BLOCKING_ACES = {"None": (0,), "One or more": (1, 2)}


def blocking(dealer: Dealer, chances: Numbers) -> str:
    def gain_of_ordering(starts: Sequence[Start], ours: int, theirs: int) -> Gain:
        deals = dealer.after_passes(5000, starts, passes=0, scores=(ours, theirs) * 2)
        # The first seat deals next, so its team's chance is the table's.
        ordered, passed = (
            100 * chances[:, ours + points[:, 0], theirs + points[:, 1]]
            for points in (played_out(deals, call).points() for call in ("order", "pass"))
        )
        gain = Gain.of((ordered - passed).mean(axis=0))
        table_error = error_of_mean((ordered - passed).mean(axis=1))
        return Gain(gain.mean, math.hypot(gain.error, table_error))

    rows = []
    for upcards, upcard in (((JACK,), "The jack"), (SMALL_UPCARDS, "Another")):
        kinds = starts_by_kind(upcards)
        for (aces, counts), held in itertools.product(BLOCKING_ACES.items(), BLOCKING_HANDS):
            if starts := [start for count in counts for start in kinds.get((held, count), ())]:
                gains = {
                    f"{ours}–{theirs}": gain_of_ordering(starts, ours, theirs)
                    for ours, theirs in BLOCKING_SCORES
                }
                pays = [score for score, gain in gains.items() if gain.is_clear and gain.mean > 0]
                verdict = ", ".join(pays) or "None of these"
                figures = (gain.text(1) for gain in gains.values())
                rows.append([upcard, aces, held, verdict, *figures])
    return table(["Upcard", "Side aces", "Your trumps", "Order at", *gains], rows, words=4)


# The page.


def filled(page: str, blocks: dict[str, str]) -> str:
    for name, text in blocks.items():
        found = re.search(rf"<!-- strategy:{name} -->\n(.*?)<!-- /strategy -->", page, re.S)
        if not found:
            raise SystemExit(f"the page has no block called {name}")
        page = f"{page[: found.start(1)]}{text}\n{page[found.end(1) :]}"
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="from 0.02 to 5 times the deals")
    parser.add_argument("--page", type=Path, default=Path(__file__).parents[1] / "docs/strategy.md")
    options = parser.parse_args()
    if not 0.02 <= options.scale <= 5:
        parser.error("--scale must be from 0.02 to 5")
    if not options.page.is_file():
        parser.error(f"there is no page at {options.page}")

    dealer = Dealer(options.scale)
    panels = {title: ordering(dealer, upcards) for title, upcards in PANELS.items()}
    first_leads, second_leads = positions_on_lead(dealer)
    chances = chances_of_winning(dealer)
    blocks = {
        "ordering": ordering_summary(panels),
        "alone": going_alone(dealer),
        "next": calling_next(dealer),
        "leading": leading(first_leads, FIRST_LEADS, "Situation"),
        "drawing": leading(second_leads, SECOND_LEADS, "You still hold"),
        "blocking": blocking(dealer, chances),
        "winning": winning(chances),
    }
    page = filled(options.page.read_text(encoding="utf-8"), blocks)
    options.page.write_text(page, encoding="utf-8")
    options.page.with_suffix(".svg").write_text(chart(panels), encoding="utf-8")
    print(f"Wrote {options.page} and its chart.")


if __name__ == "__main__":
    main()
