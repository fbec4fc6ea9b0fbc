"""The `ruleset` of Euchre Game Notation as our options, and back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from forehand._native import Match, State
from forehand.errors import RecordError
from forehand.games import Euchre

from . import fields as check
from .egn_exchanges import goes_under
from .egn_text import Deal, section
from .fields import show

MAX_DEALS = 1000
"""The most deals that a file may have, which is also the default `max_deals`."""
_NO_TARGET = 10**9
_DECK_SIZES = {9: 24, 8: 28, 7: 32}
_LONE_LEADS = {"LEFT_OF_DEALER": "left_of_dealer", "LEFT_OF_LONER": "left_of_maker"}
_SWITCHES = {
    "std": "stick_the_dealer",
    "canadian": "canadian_loner",
    "defend_alone": "defend_alone",
    "partners_best": "partners_best",
    "go_under": "go_under",
    "joker": "joker",
    "allow_no_trump": "no_trump",
}
# Each with its option, and the least and the most that it may be.
_NUMBERS = {
    "num_players": ("players", 2, 4),
    "loner_march_score": ("loner_score", 1, 100),
    "loner_euchred_score": ("loner_euchred_score", 1, 100),
}
_WITHOUT_OPTION = ("farmers", "fast_break", "four_trick_tokens")
_SETTINGS = (
    *(*_SWITCHES, *_NUMBERS, "min_rank", "loner_lead", "winning_score", "num_deals"),
    *_WITHOUT_OPTION,
)
# No deal of two or three players can use these, since nobody has a partner.
_LONE_OPTIONS = (
    *("canadian_loner", "defend_alone", "partners_best"),
    *("lone_lead", "loner_score", "loner_euchred_score"),
)


@dataclass(frozen=True)
class Ruleset:
    """A file's rules. Those that forehand plays only in part wait for a deal that uses them."""

    game: Euchre
    max_deals: int | None
    switched_on: frozenset[str]

    def game_for(self, deals: Sequence[Deal]) -> Euchre:
        """`game`, with the options that the ruleset allows and these deals turn out to need."""
        game = self.game
        if "farmers" in self.switched_on and any(map(goes_under, deals)):
            game = replace(game, go_under=True)
        if "allow_no_trump" in self.switched_on and any("notrump" in d.calls for d in deals):
            if game.joker:
                raise RecordError("forehand cannot play allow_no_trump together with joker")
            game = replace(game, no_trump=True)
        return game

    def check_scoring(self, state: State) -> None:
        """Refuses a deal that a setting which forehand lacks would score in another way."""
        if not state.is_over or state.declarer is None:
            return
        won = [trick.winner in state.side(state.declarer) for trick in state.tricks]
        if "fast_break" in self.switched_on and won == [False, False, True, True, True]:
            raise RecordError("forehand cannot play fast_break, which changes this deal's score")
        if "four_trick_tokens" in self.switched_on and sum(won) == 4 and not state.facts.alone:
            raise RecordError("forehand cannot play four_trick_tokens, and this deal earns one")


def read_ruleset(value: object) -> Ruleset:
    """Checks each setting, and gives the game that they describe."""
    rules = section(value, (), _SETTINGS, noun="rule setting")
    switches = {
        name: check.boolean(rules[name], name)
        for name in (*_SWITCHES, *_WITHOUT_OPTION)
        if name in rules
    }
    options: dict[str, Any] = {_SWITCHES[s]: on for s, on in switches.items() if s in _SWITCHES}
    for name, (option, least, most) in _NUMBERS.items():
        options[option] = _read_number(rules, name, getattr(Euchre, option), least, most)

    min_rank = check.integer(rules.get("min_rank", 9), "min_rank")
    if min_rank not in _DECK_SIZES:
        raise RecordError(f"forehand cannot play min_rank = {min_rank}, only 7, 8 or 9")
    lead = check.text(rules.get("loner_lead", "LEFT_OF_DEALER"), "loner_lead").upper()
    if lead not in _LONE_LEADS:
        raise RecordError(f"loner_lead must be {' or '.join(_LONE_LEADS)}, not {show(lead)}")
    options |= {"deck_size": _DECK_SIZES[min_rank], "lone_lead": _LONE_LEADS[lead]}
    if options["players"] < 4:
        options = {name: value for name, value in options.items() if name not in _LONE_OPTIONS}
    if options.get("joker"):
        options["no_trump"] = False

    deals = _read_number(rules, "num_deals", 0, 0, MAX_DEALS)
    target = _read_number(rules, "winning_score", 0 if deals else 10, 0, _NO_TARGET)
    if not deals and not target:
        raise RecordError("winning_score and num_deals are both 0, so the game would never end")
    switched_on = frozenset(name for name, on in switches.items() if on)
    return Ruleset(Euchre(target=target or _NO_TARGET, **options), deals or None, switched_on)


def _read_number(
    rules: Mapping[str, object], name: str, default: int, least: int, most: int
) -> int:
    number = check.integer(rules.get(name, default), name)
    if not least <= number <= most:
        raise RecordError(f"{name} must be from {least} to {most:,}, not {number}")
    return number


def write_ruleset(game: Euchre, match: Match) -> dict[str, object]:
    """The settings of a match of `game`."""
    if game.defend_any:
        raise RecordError(
            "Euchre Game Notation cannot express defend_any: "
            "it lets a defender play alone only against a lone maker"
        )
    return {
        **{name: getattr(game, option) for name, option in _SWITCHES.items()},
        **{name: getattr(game, option) for name, (option, _, _) in _NUMBERS.items()},
        "min_rank": next(rank for rank, size in _DECK_SIZES.items() if size == game.deck_size),
        "loner_lead": next(name for name, lead in _LONE_LEADS.items() if lead == game.lone_lead),
        **_write_limit(game, match),
    }


def _write_limit(game: Euchre, match: Match) -> dict[str, int]:
    """The schema allows only one limit, so a match that had two gets the one that ended it."""
    max_deals = match._origin()["max_deals"]
    if game.target == _NO_TARGET and max_deals <= MAX_DEALS:
        return {"num_deals": max_deals}
    if max_deals >= MAX_DEALS:
        return {"winning_score": game.target}
    if not match.is_over:
        raise RecordError(
            f"Euchre Game Notation cannot express both target={game.target} and "
            f"max_deals={max_deals}; finish the match first"
        )
    is_tied = len({game.teams[seat] for seat in match.winners}) > 1
    if max(match.scores) >= game.target and not is_tied:
        return {"winning_score": game.target}
    return {"num_deals": max_deals}
