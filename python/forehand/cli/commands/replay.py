"""`forehand replay`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import typer

import forehand as fh
from forehand._present.table import table_of
from forehand._present.words import count, face
from forehand.cli._options import BadInput, Effort, Goal, Json, Threads, about, option, read_goal
from forehand.cli._reading import Entry, RecordedDeal, no_such_deal, read_file
from forehand.cli._review import review, review_data, show_review
from forehand.cli._scoring import score_rows, show_score
from forehand.cli._screen import Screen, print_json
from forehand.cli._words import (
    Deal,
    Names,
    commas,
    game_title,
    hand_text,
    has_calls,
    play_series,
    standings,
    star,
    trick_series,
    who,
)
from forehand.games._guide import guide_of

EXAMPLES = ("replay match.jsonl", "replay club.egn --review --seat 0 --top 5")


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Saved records, or Euchre Game Notation.")
    ],
    deal: Annotated[int | None, option("N", "Only this deal, counting from 1.")] = None,
    reviewing: Annotated[
        bool, typer.Option("--review", help="List the costliest decisions.")
    ] = False,
    seat: Annotated[
        list[str] | None,
        option(
            "SEAT", "Review only this seat, or one such as dealer in each deal; repeat for more."
        ),
    ] = None,
    top: Annotated[int, option("N", "How many decisions the review lists.")] = 10,
    goal: Goal = "match",
    effort: Effort = 1.0,
    seed: Annotated[int, option("N", "Seeds the review's samples.")] = 0,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Go through a saved game, or review its decisions."""
    # The file is read afresh for each use, so that only one record is in memory at a time.
    entries = partial(_chosen, file, deal)
    aim, result = read_goal(goal), None
    if reviewing:
        result = review(entries, seat or [], top, aim, seed, effort, threads)
    elif seat:
        raise BadInput("--seat is for --review")
    if as_json:
        if not reviewing:
            for _ in entries():  # A damaged file is refused before any JSON is printed.
                pass
        data: dict[str, Any] = {"records": map(_entry_data, entries())}
        print_json(data | ({"review": review_data(result)} if result else {}))
        return
    screen = Screen()
    for place, entry in enumerate(entries()):
        if place:
            screen.say()
        _show_entry(screen, entry)
    if result:
        show_review(screen, result)


def _chosen(file: str, number: int | None) -> Iterator[Entry]:
    last = 0
    for entry in read_file(file):
        if number is None:
            yield entry
            continue
        for recorded in entry.deals:
            if recorded.number == number:
                yield replace(entry, deals=[recorded])
                return
            last = recorded.number
    if number is not None:
        raise no_such_deal(file, number, last)


def _hands(deal: Deal) -> dict[int, fh.CardSet]:
    """The hands as first dealt or, for a view, the one hand as it is now."""
    return dict(enumerate(deal.dealt)) if isinstance(deal, fh.State) else {deal.seat: deal.hand}


def _show_title(screen: Screen, entry: Entry) -> None:
    screen.say(game_title(entry.item.game), "bold")
    if entry.transcript:
        for text in filter(None, (entry.transcript.title, entry.transcript.description)):
            screen.say(text)
    if filled := sum(len(recorded.filled) for recorded in entry.deals):
        screen.say(
            f"The file never showed {count(filled, 'card')}. They were filled in to fit the play, "
            "and those in a hand are marked *."
        )


def _show_entry(screen: Screen, entry: Entry) -> None:
    match, names = entry.item, entry.names
    _show_title(screen, entry)
    for recorded in entry.deals:
        _show_deal(screen, recorded, names)
    if isinstance(match, fh.Match):
        screen.say()
        result = f"Won by {who(match.winners, names)}." if match.is_over else "Not finished."
        screen.say(result, "bold")
        screen.series(standings(match.game, match.scores, names))


def _show_deal(screen: Screen, recorded: RecordedDeal, names: Names) -> None:
    deal, game = recorded.deal, recorded.deal.game
    table, guide = table_of(deal), guide_of(game)
    screen.heading(" · ".join([f"Deal {recorded.number}", *table.notes]))
    if table.has_scores:
        screen.series(["So far,", *standings(game, deal.scores, names)])
    rows = [
        (
            names[seat],
            hand_text(game, hand, deal.trump, recorded.filled),
            ", ".join(table.seats[seat].roles + table.seats[seat].melds),
        )
        for seat, hand in _hands(deal).items()
    ]
    screen.table(["", "", ""], rows)
    if isinstance(deal, fh.State) and guide.stock_in_replays:
        screen.say(f"{guide.stock_name.capitalize()}: {' '.join(map(face, deal.stock))}")

    def remark(start: int, stop: int) -> None:
        for comment in recorded.comments:
            if comment.action is not None and start <= comment.action < stop:
                seat, action = deal.history[comment.action]
                screen.say(f"({names[seat]} {face(action)}) {comment.text}", "italic", indent=4)

    done = len(table.before_play)
    if done:
        said = _before_play(recorded, table.before_play, names)
        screen.series(["Calls:" if has_calls(game) else "Before play:", *commas(said)])
    remark(0, done)
    for number, trick in enumerate(deal.tricks, 1):
        screen.series(trick_series(game, number, trick, deal.trump, names))
        remark(done, done := done + len(trick.plays))
    if deal.trick:
        plays = play_series(game, deal.trick, deal.trump, names)
        screen.series([f"Trick {len(deal.tricks) + 1}:", *plays])
    remark(done, len(deal.history))
    for comment in recorded.comments:
        if comment.action is None:
            screen.say(comment.text, "italic", indent=4)
    if deal.to_act is None:
        show_score(screen, deal, names)
    else:
        screen.say(f"The record stops with {names[deal.to_act]} to act.")


def _before_play(
    recorded: RecordedDeal, actions: Sequence[tuple[int, fh.Action | None]], names: Names
) -> list[str]:
    """A phrase for each call, and one for all the cards that a seat parts with at a time."""
    guide, phrases, last = guide_of(recorded.deal.game), list[str](), None
    for place, (seat, action) in enumerate(actions):
        if isinstance(action, fh.Call):
            phrases.append(f"{names[seat]} {action}")
            last = None
            continue
        start = f"{names[seat]} {guide.discard_verb(recorded.deal, place)}s"
        if start != last:
            phrases.append(last := start)
        phrases[-1] += f" {star(face(action), recorded.guessed_discard)}"
    return phrases


def _entry_data(entry: Entry) -> dict[str, Any]:
    item, transcript = entry.item, entry.transcript
    data = {"kind": type(item).__name__.lower()} | about(item.game)
    if transcript:
        data |= {name: getattr(transcript, name) for name in ("title", "description", "players")}
    if isinstance(item, fh.Match):
        data |= {"is_over": item.is_over, "scores": item.scores, "winners": item.winners}
    return data | {"deals": map(_deal_data, entry.deals)}


def _deal_data(recorded: RecordedDeal) -> dict[str, Any]:
    deal, hands = recorded.deal, _hands(recorded.deal)
    reasons = score_rows(deal) if deal.is_over else []
    return {
        "number": recorded.number,
        "dealer": deal.dealer,
        "hands": [str(hands[s]) if s in hands else None for s in range(deal.game.players)],
        "history": [(seat, action and str(action)) for seat, action in deal.history],
        "trump": deal.trump,
        "declarer": deal.declarer,
        "trick_winners": [trick.winner for trick in deal.tricks],
        "is_over": deal.is_over,
        "points": deal.points(),
        "scoring": [{"seats": seats, "points": n, "reason": why} for seats, n, why in reasons],
        "filled": str(recorded.filled),
        "guessed_discard": recorded.guessed_discard,
        "comments": [{"action": c.action, "text": c.text} for c in recorded.comments],
    }
