"""`forehand advise`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

import typer

import forehand as fh
from forehand._input.hands import TypedHand, read_hand
from forehand._input.seats import is_seat_name, names_sides, read_per_seat, read_seat
from forehand._input.views import Reading, read_view
from forehand._present.advice import too_close
from forehand._present.odds import unseen_odds
from forehand._present.table import verb_of
from forehand._present.words import listing
from forehand.cli import _options as opt
from forehand.cli._advice import show_advice, show_odds
from forehand.cli._games import CARRIED, SEEN, Given, examples, missing, read_keywords, with_flags
from forehand.cli._options import BadInput, option
from forehand.cli._screen import Screen, print_json
from forehand.cli._words import seat_names, small_cards_note
from forehand.cli.terminal.table import show_table
from forehand.games._guide import NUMBER, as_counted, guide_of

EXAMPLES = examples("advise")


@with_flags(seen=SEEN, carried=CARRIED)
def command(
    name: opt.GameName,
    *,
    hand: Annotated[
        str | None,
        option(
            "CARDS",
            "Your cards as first dealt, played ones too, with x for a small one. "
            "Leave it out to call blind.",
        ),
    ] = None,
    seat: Annotated[
        str, option("SEAT", f"Your seat: {opt.SEAT_HELP}. A name implies the passes before you.")
    ] = "0",
    actions: Annotated[
        str, option("TEXT", "Every call and card so far, with ? for a card you did not see.")
    ] = "",
    dealer: opt.Dealer = None,
    seen: Given,
    scores: Annotated[
        str | None,
        option("N,N", 'The score of each team or seat, from seat 0; or "us 9 them 6".'),
    ] = None,
    deals_left: Annotated[
        int | None, option("N", "How many deals the match has after this one, if that is fixed.")
    ] = None,
    carried: Given,
    goal: opt.Goal = "match",
    odds: Annotated[
        bool, typer.Option("--odds", help="Also show who probably holds the unseen cards.")
    ] = False,
    preset: opt.Preset = None,
    rules: opt.Rules = None,
    effort: opt.Effort = 1.0,
    seed: opt.Seed = None,
    as_json: opt.Json = False,
) -> None:
    """Rank your choices at a real table, from what you know."""
    game, aim = opt.read_game(name, preset, rules), opt.read_goal(goal)
    with opt.reading("--seat"):
        own = read_seat(game, seat, dealer)
    known = read_keywords(game, {**carried, **seen}, dealer, own)
    if scores is not None:
        with opt.reading("--scores"):
            known["scores"] = [as_counted(game, n) for n in read_per_seat(game, scores, own)]
    if deals_left is None and aim == "match" and known.get(NUMBER.name):
        length = game.match(0).to_dict()["max_deals"]
        deals_left = length - 1 - known[NUMBER.name] % length
    known |= {"dealer": dealer, "deals_left": deals_left, "implies_passes": is_seat_name(seat)}
    reading = _read(game, own, hand, actions, known)
    view = reading.view
    _check_turn(view)

    seed = opt.some_seed(seed)
    estimates = fh.advise(view, seed=seed, effort=effort, goal=aim)
    holders = unseen_odds(view, seed) if odds else None
    if as_json:
        result = {
            "seat": own,
            "seed": seed,
            "best": str(estimates[0].action),
            "too_close": len(estimates) > 1 and too_close(*estimates[:2]),
            "estimates": [_estimate_data(each) for each in estimates],
            "goal": aim,
            "history": [(actor, action and str(action)) for actor, action in view.history],
            "small_cards": str(reading.small_cards),
        }
        if holders is not None:
            result["odds"] = {str(card): chances for card, chances in holders.items()}
        print_json(opt.about(game) | result)
        return
    screen, names = Screen(), seat_names(game)
    show_table(screen, view, names)
    for note in _assumptions(reading, seat, scores):
        screen.say(note)
    screen.say()
    show_advice(screen, estimates)
    meaning = "your points less your opponents'"
    if guide_of(game).counts_penalties:
        meaning = "your opponents' points less yours"
    screen.say(f"Payoff: {meaning} in this deal. Tricks: your side's.", "dim")
    if holders is not None:
        screen.say()
        show_odds(screen, view, holders, names)


def _read(
    game: fh.Game, seat: int, hand: str | None, actions: str, known: dict[str, Any]
) -> Reading:
    with opt.reading("--hand"):
        cards = None if hand is None else read_hand(hand)
    try:
        with opt.reading("--actions"):
            return read_view(game, seat, cards, actions, **known)
    except fh.DealError as error:
        if error.missing is None:
            if cards and _lacks_played_cards(game, cards, actions, known):
                raise BadInput(f"{error}; --hand must have the cards you played too") from None
            raise
        place, keyword, reason = error.missing
        if keyword in SEEN and SEEN[keyword].required_as:
            raise missing(game, SEEN[keyword]) from None
        raise BadInput(f"{place}--{keyword.replace('_', '-')} must be given: {reason}") from None


def _lacks_played_cards(
    game: fh.Game, hand: TypedHand, actions: str, known: dict[str, Any]
) -> bool:
    """Whether a hand seems to be the one that is held now, and not the one that was dealt."""
    number = {name: known[name] for name in known if name == NUMBER.name}
    size = max(map(len, game.deal(0, **number).dealt))
    return bool(actions.strip()) and len(hand.named) + len(hand.small) < size


def _check_turn(view: fh.View) -> None:
    if view.to_act is None:
        raise BadInput("the deal is over after those actions, so there is nothing to choose")
    if view.to_act != view.seat and view.phase == "discard":
        raise BadInput(
            f"seat {view.to_act} is to {verb_of(view)}: write ? for that card in --actions, "
            "or the card if you saw it"
        )
    if view.to_act != view.seat:
        can_imply = not view.history and fh.Call("pass") in view.game.actions
        hint = "; a seat's name, such as dealer, implies the passes" if can_imply else ""
        raise BadInput(
            f"seat {view.to_act} is to act, not seat {view.seat}: give every action before your "
            f"turn in --actions, or check --seat and --dealer (seat {view.dealer} deals){hint}"
        )


def _assumptions(reading: Reading, typed_seat: str, scores: str | None) -> Iterator[str]:
    """Whatever was read in a way that the player may not have meant."""
    view, game = reading.view, reading.view.game
    if reading.small_cards:
        yield small_cards_note(game.arrange(reading.small_cards, guide_of(game).likely_trump(view)))
    if passed := [str(seat) for seat, _ in view.history[: reading.implied_passes]]:
        who = f"Seat {passed[0]} is" if len(passed) == 1 else f"Seats {listing(passed)} are"
        yield f"{who} taken to have passed."
    calls = [(seat, action) for seat, action in view.history if isinstance(action, fh.Call)]
    if is_seat_name(typed_seat) and len(calls) == 1 and view.declarer not in (None, view.seat):
        yield f"Seat {calls[0][0]} is taken to have said {calls[0][1]}: write any passes before it."
    if scores and not names_sides(scores) and view.scores[view.seat] != view.scores[0]:
        own = as_counted(game, view.scores[view.seat])
        yield f"You are seat {view.seat} and --scores begins with seat 0, so you have {own:,}."


def _estimate_data(estimate: fh.Estimate) -> dict[str, object]:
    return {
        "action": str(estimate.action),
        "value": estimate.value,
        "error": estimate.error,
        "win_chance": estimate.win_chance,
        "win_error": estimate.win_error,
        "tricks": estimate.tricks,
        "outcomes": estimate.outcomes,
        "payoffs": [{"payoff": n, "chance": chance} for n, chance in estimate.payoffs.items()],
    }
