"""`forehand advise`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

import forehand as fh
from forehand._present.table import verb_of
from forehand.cli import _options as opt
from forehand.cli._advice import show_advice, too_close
from forehand.cli._games import CARRIED, SEEN, Given, examples, missing, read_keywords, with_flags
from forehand.cli._options import BadInput, option
from forehand.cli._screen import Screen, print_json
from forehand.cli._words import seat_names
from forehand.cli.terminal.table import show_table
from forehand.games._guide import as_counted, guide_of

EXAMPLES = examples("advise")


def _view_in_turn(
    game: fh.Game, seat: int, hand: Sequence[fh.Card] | None, **known: Any
) -> fh.View:
    """As `game.view`, but a seat that is left out is the one that makes it this seat's turn."""
    try:
        return game.view(seat, hand, **known)
    except fh.DealError as error:
        keyword = SEEN.get(error.missing[1]) if error.missing else None
        if keyword is None or keyword.kind != "seat":
            raise
        views = []
        for other in range(game.players):
            known[keyword.name] = other
            with suppress(fh.DealError):
                views.append(game.view(seat, hand, **known))
        in_turn = [view for view in views if view.to_act == seat]
        if len(in_turn) != 1:
            raise
        return in_turn[0]


@with_flags(seen=SEEN, carried=CARRIED)
def command(
    name: opt.GameName,
    *,
    hand: Annotated[
        str | None,
        option("CARDS", "Your cards as first dealt, played ones too. Leave it out to call blind."),
    ] = None,
    seat: Annotated[int, option("SEAT", "Your seat. Seats go clockwise from 0.")] = 0,
    actions: Annotated[
        str, option("TEXT", "Every call and card so far, with ? for a card you did not see.")
    ] = "",
    dealer: opt.Dealer = None,
    seen: Given,
    scores: Annotated[str | None, option("N,N", "The score of each team or seat.")] = None,
    carried: Given,
    preset: opt.Preset = None,
    rules: opt.Rules = None,
    effort: opt.Effort = 1.0,
    seed: opt.Seed = None,
    as_json: opt.Json = False,
) -> None:
    """Rank your choices at a real table, from what you know."""
    game = opt.read_game(name, preset, rules)
    known = read_keywords(game, {**carried, **seen})
    if scores is not None:
        counted = opt.read_per_seat("--scores", scores, game)
        known["scores"] = [as_counted(game, score) for score in counted]
    cards = None if hand is None else opt.read_cards("--hand", hand)
    try:
        history = opt.read_history(actions)
        view = _view_in_turn(game, seat, cards, dealer=dealer, actions=history, **known)
    except fh.DealError as error:
        if error.missing is None:
            raise
        place, keyword, reason = error.missing
        if keyword in SEEN and SEEN[keyword].required_as:
            raise missing(game, SEEN[keyword]) from None
        raise BadInput(f"{place}--{keyword.replace('_', '-')} must be given: {reason}") from None
    if view.to_act is None:
        raise BadInput("the deal is over after those actions, so there is nothing to choose")
    if view.to_act != seat and view.phase == "discard":
        raise BadInput(
            f"seat {view.to_act} is to {verb_of(view)}: write ? for that card in --actions, "
            "or the card if you saw it"
        )
    if view.to_act != seat:
        raise BadInput(
            f"seat {view.to_act} is to act, not seat {seat}: give every action before your turn "
            f"in --actions, or check --seat and --dealer (seat {view.dealer} deals)"
        )

    seed = opt.some_seed(seed)
    estimates = fh.advise(view, seed=seed, effort=effort)
    if as_json:
        result = {
            "seat": seat,
            "seed": seed,
            "best": str(estimates[0].action),
            "too_close": len(estimates) > 1 and too_close(*estimates[:2]),
            "estimates": [
                {"action": str(each.action), "value": each.value, "error": each.error}
                for each in estimates
            ],
        }
        print_json(opt.about(game) | result)
        return
    screen = Screen()
    show_table(screen, view, seat_names(game))
    screen.say()
    show_advice(screen, estimates)
    meaning = "your expected points less your opponents'"
    if guide_of(game).counts_penalties:
        meaning = "your opponents' expected points less yours"
    screen.say(f"Payoff is {meaning}, with its standard error.", "dim")
