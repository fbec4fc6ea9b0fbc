"""Why each side scored what it did. The points themselves always come from the engine."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import forehand as fh
from forehand._present.words import count

from ._screen import Screen
from ._words import Deal, Names, listing, signed, teams, who

_PLAIN_POINTS = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
_TRUMP_POINTS = _PLAIN_POINTS | {"J": 20, "9": 14}


def explain(deal: Deal) -> list[tuple[list[int], int, str]]:
    """For a finished deal: the seats of each team, its points and the reason."""
    reason = _REASONS[deal.game.name] if deal.trump else _thrown_in
    return [(team, deal.points()[team[0]], reason(deal, team)) for team in teams(deal.game)]


def show_score(screen: Screen, deal: Deal, names: Names) -> None:
    if deal.trump is None:
        screen.say("The deal is thrown in, and nobody scores.")
        return
    rows = [(who(team, names), signed(points), why) for team, points, why in explain(deal)]
    screen.table(["", ">", ""], rows)


def _thrown_in(deal: Deal, team: list[int]) -> str:
    return "thrown in"


def _euchre(deal: Deal, team: list[int]) -> str:
    tricks = sum(deal.tricks_won[seat] for seat in team)
    took, scored = count(tricks, "trick"), deal.points()[team[0]] > 0
    if deal.declarer not in team:
        alone = " alone" * (deal.facts.lone_defender is not None)
        return f"defended{alone}, {took}" + "; euchred the makers" * scored
    result = "a march" if tricks == len(deal.tricks) else "made" if scored else "euchred"
    return f"called {deal.trump}{' alone' * deal.facts.alone}, {took}; {result}"


def _pitch(deal: Deal, team: list[int]) -> str:
    facts = deal.facts
    holders = {"High": facts.high, "Low": facts.low, "Jack": facts.jack, "Game": facts.game_point}
    earned = listing([point for point, seat in holders.items() if seat in team] or ["nothing"])
    if deal.declarer not in team:
        return earned
    return f"{earned}; bid {facts.bid}, {'made' if deal.points()[team[0]] > 0 else 'set back'}"


def _preference(deal: Deal, team: list[int]) -> str:
    (seat,), pot = team, deal.facts.played_for
    if deal.game.players == 4 and seat == deal.dealer:
        return "dealt, and sat out"
    declares, home = seat == deal.declarer, seat in deal.sitting_out
    unopposed = declares and not deal.tricks
    tricks = 10 if unopposed else deal.tricks_won[seat]
    drawn = tricks * pot // 10
    took = f"{count(tricks, 'trick')}{' unopposed' * unopposed} ({signed(drawn)})"
    role = f"declared {deal.trump}" if declares else "defended"
    parts = ["stayed home" if home else f"{role}, {took}"]
    quota, fine = (6, 2 * pot) if declares else (2, pot)
    if tricks < quota and not home:
        parts.append(f"short of {quota} ({signed(-fine)})")
        drawn -= fine
    if deal.trump == "hearts" and (premium := deal.points()[seat] - drawn):
        parts.append(f"premium ({signed(premium)})")
    return "; ".join(parts)


def _spades(deal: Deal, team: list[int]) -> str:
    rules: dict[str, Any] = deal.game.options
    bids, won = deal.facts.bids, deal.tricks_won
    contract = sum(bids[seat] for seat in team)
    taken = sum(won[seat] for seat in team)
    counted = sum(won[seat] for seat in team if bids[seat] or rules["nil_tricks_help"])
    made = counted >= contract
    parts = []
    if contract:
        result = f"made ({signed(10 * contract)})" if made else f"set ({signed(-10 * contract)})"
        parts.append(f"bid {contract}, took {counted}, {result}")
    for seat in team:
        if not bids[seat]:
            bonus = -rules["nil_bonus"] if won[seat] else rules["nil_bonus"]
            parts.append(f"nil {'failed' if won[seat] else 'made'} ({signed(bonus)})")
    bags = taken - min(contract, counted)
    if bags:
        parts.append(f"{count(bags, 'bag')} ({signed(bags)})")
    if rules["bag_limit"] and (fines := (deal.facts.bags[team[0]] + bags) // rules["bag_limit"]):
        parts.append(f"bag penalty ({signed(-100 * fines)})")
    return "; ".join(parts)


def _klabberjass(deal: Deal, team: list[int]) -> str:
    (seat,) = team
    parts = _klabberjass_parts(deal, seat)
    total, other = sum(parts.values()), sum(_klabberjass_parts(deal, 1 - seat).values())
    text = " + ".join(f"{name} {points}" for name, points in parts.items())
    text += f" = {total}" * (len(parts) > 1)
    if seat == deal.declarer:
        result = "made" if total > other else "tied, so nothing" if total == other else "bete"
        return f"{text}; declared {deal.trump}, {result}"
    return text + f"; and the declarer's {other}" * (0 < other < total)


def _klabberjass_parts(deal: Deal, seat: int) -> dict[str, int]:
    def worth(card: fh.Card) -> int:
        return (_TRUMP_POINTS if card.suit == deal.trump else _PLAIN_POINTS).get(card.rank, 0)

    taken = [card for trick in deal.tricks if trick.winner == seat for _, card in trick.plays]
    extras = {
        "runs": sum(20 if len(run) == 3 else 50 for run in deal.facts.runs[seat] if taken),
        "bela": 20 * (deal.facts.bela == seat),
        "last trick": 10 * (deal.tricks[-1].winner == seat),
    }
    return {"cards": sum(map(worth, taken))} | {name: n for name, n in extras.items() if n}


_REASONS: dict[str, Callable[[Deal, list[int]], str]] = {
    "euchre": _euchre,
    "pitch": _pitch,
    "preference": _preference,
    "spades": _spades,
    "klabberjass": _klabberjass,
}
