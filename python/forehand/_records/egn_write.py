"""A match as the JSON data of Euchre Game Notation, within the limits of its schema."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from forehand._native import Call, Card, CardSet, Match, State
from forehand.errors import RecordError
from forehand.games import Euchre

from .egn_deal import rebuild
from .egn_exchanges import CARDS_UNDER
from .egn_rules import write_ruleset
from .egn_text import DISCARD_KEY, FILE_TYPE, KEYS_PER_TRICK, read_deal
from .fields import at

if TYPE_CHECKING:
    from forehand.egn import Comment, Transcript

_VERSION = "1.4"
"""Later schemas accept this version too, and add nothing that is written here."""
_MAX_DEALS = 100
_MAX_NAME, _MAX_TITLE, _MAX_TEXT = 64, 128, 1024
_MAX_COMMENTS = 50
_NO_ACTION_KEY = 15
"""A key of `callAnnotations` that no call reaches."""


@dataclass(frozen=True)
class _Source:
    """A deal, and what the file that it came from said of it."""

    state: State
    filled: CardSet = field(default_factory=CardSet)
    guessed: bool = False
    comments: Sequence[Comment] = ()

    def cards(self, cards: Sequence[Card]) -> list[str]:
        """Cards that were discarded or exchanged, with `Xx` for each that may be made up."""
        return ["Xx" if self.guessed or card in self.filled else _card(card) for card in cards]


def notation(item: Match | State | Transcript) -> dict[str, Any]:
    """The contents of the file for `item`."""
    played = item if isinstance(item, Match | State) else item.match
    game = played.game
    if not isinstance(game, Euchre):
        raise RecordError(f"{FILE_TYPE} cannot hold a game of {game.name}")
    match = played if isinstance(played, Match) else _match_of(played)
    states = [*match.deals] if match.is_over else [*match.deals, match.snapshot()]
    metadata = {
        "players": [f"Seat {seat}" for seat in range(game.players)],
        **_scores(match, states[0]),
        "ruleset": write_ruleset(game, match),
    }
    if isinstance(item, Match | State):
        sources = [_Source(state) for state in (states if item is match else states[:1])]
    else:
        metadata = _texts(item) | {k: v for k, v in metadata.items() if k != "players"}
        sources = _sources(item, states)
    if len(sources) > _MAX_DEALS:
        raise RecordError(f"{FILE_TYPE} holds at most {_MAX_DEALS} deals, not {len(sources):,}")
    deals = []
    for number, source in enumerate(sources):
        with at(f"deal {number + 1}"):
            deals.append({"dealNumber": number, **_deal(game, source)})
    return {"fileType": FILE_TYPE, "version": _VERSION, "metadata": metadata, "deals": deals}


def _match_of(state: State) -> Match:
    with at("the deal cannot begin a game"):
        match: Match = state.game.match(0, dealer=state.dealer, scores=state.scores)
    match._redeal(state.dealt, state.stock)
    for _, action in state.history:
        match.apply(action)
    return match


def _scores(match: Match, first: State) -> dict[str, object]:
    if match.game.players == 3:
        if any(first.scores):
            raise RecordError(
                f"{FILE_TYPE} has room for two scores, so with players=3 all must start at 0"
            )
        return {"initialScore": [0, 0]}
    final = {"finalScore": list(match.scores[:2])} if match.is_over else {}
    return {"initialScore": list(first.scores[:2]), **final}


def _texts(transcript: Transcript) -> dict[str, object]:
    texts = {
        "title": _limited(transcript.title, "the title", _MAX_TITLE),
        "description": _limited(transcript.description, "the description", _MAX_TEXT),
    }
    players = [_limited(name, "a name", _MAX_NAME) for name in transcript.players]
    return {**{key: text for key, text in texts.items() if text}, "players": players}


def _limited(text: str, name: str, limit: int) -> str:
    if len(text) > limit:
        raise RecordError(f"{name} is longer than the {limit:,} characters that {FILE_TYPE} allows")
    return text


def _sources(transcript: Transcript, states: list[State]) -> list[_Source]:
    """The deals of the file, and any that have been played since it was read."""
    sources = []
    for index, state in enumerate(states):
        comments = [comment for comment in transcript.comments if comment.deal == index]
        if index < len(transcript.filled):
            filled, guessed = transcript.filled[index], transcript.guessed_discards[index]
            sources.append(_Source(state, filled, guessed, comments))
        elif state.history:
            sources.append(_Source(state, comments=comments))
    return sources


def _deal(game: Euchre, source: _Source) -> dict[str, Any]:
    """The notation only implies some answers, so a deal that stops among them is cut back."""
    length = len(source.state.history)
    while True:
        state = source.state.at(length)
        data = _write_deal(state, source)
        if state.is_over or not length or _length_on_reading(game, data) == length:
            return data
        length -= 1


def _length_on_reading(game: Euchre, data: dict[str, Any]) -> int:
    return len(rebuild(game, read_deal(data, game.players)).state.history)


def _write_deal(state: State, source: _Source) -> dict[str, Any]:
    bidding, call_keys = _bidding(state, source)
    start: dict[str, object] = {"dealer": state.dealer, "upCard": _card(state.stock[0])}
    # After an exchange that was guessed, even a card that was seen may have been dealt elsewhere.
    if not (source.guessed and "cardExchanges" in bidding):
        start["playerCards"] = [list(map(_card, hand - source.filled)) for hand in state.dealt]

    tricks = [plays for plays in (*(trick.plays for trick in state.tricks), state.trick) if plays]
    play: dict[str, Any] = {"phaseNumber": 1, "type": "TRICK_PLAY"}
    play["tricks"] = [[_card(card) for _, card in trick] for trick in tricks]
    keys = [KEYS_PER_TRICK * n + i for n, trick in enumerate(tricks) for i in range(len(trick))]
    play_keys = dict(enumerate(keys, len(state.history) - len(keys)))

    for comment in source.comments:
        position = -1 if comment.action is None else comment.action
        if position in play_keys:
            _annotate(play.setdefault("playAnnotations", {}), play_keys[position], comment.text)
        else:
            key = call_keys.get(position, _NO_ACTION_KEY)
            _annotate(bidding.setdefault("callAnnotations", {}), key, comment.text)
    return {"initialState": start, "phases": [bidding, play] if tricks else [bidding]}


def _annotate(notes: dict[str, list[str]], key: int, text: str) -> None:
    texts = notes.setdefault(str(key), [])
    if len(texts) == _MAX_COMMENTS:
        raise RecordError(f"{FILE_TYPE} allows at most {_MAX_COMMENTS} comments on one action")
    texts.append(_limited(text, "a comment", _MAX_TEXT))


def _bidding(state: State, source: _Source) -> tuple[dict[str, Any], dict[int, int]]:
    """The bidding phase, and the key in its annotations of each action that has one."""
    players, facts, maker = state.game.players, state.facts, state.declarer
    calls: list[str] = []
    keys: dict[int, int] = {}
    bidding: dict[str, Any] = {"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": calls}
    bidding["isAlone"] = facts.alone
    if facts.lone_defender is not None:
        bidding["aloneDefender"] = facts.lone_defender
    if facts.upcard.is_joker and state.history:
        calls += ["Pass"] * (players - 1)  # The notation finds the maker by counting calls.

    first_call, exchanges = _going_under(state, source)
    has_gift = False
    for position, (seat, action) in list(enumerate(state.history))[first_call:]:
        if not isinstance(action, Card):
            word = str(action).removesuffix("-alone")
            if word not in ("alone", "partner"):
                keys[position] = len(calls)
                calls.append(word.capitalize() if word in ("pass", "order") else word[0])
        elif state.at(position).phase == "discard":
            cards = source.cards([action])
            if seat in state.sitting_out:
                exchanges.append({"sender": seat, "receiver": maker, "cards": cards})
                has_gift = True
            elif has_gift:
                exchanges.append({"sender": seat, "receiver": (seat + 2) % 4, "cards": cards})
            else:
                keys[position] = DISCARD_KEY
                if cards != ["Xx"]:
                    bidding["discard"] = cards[0]
    if exchanges:
        bidding["cardExchanges"] = exchanges
    return bidding, keys


def _going_under(state: State, source: _Source) -> tuple[int, list[dict[str, Any]]]:
    """How many actions come before the bidding, and the exchanges that they amount to."""
    if not state.game.options["go_under"] or state.facts.upcard.is_joker:
        return 0, []
    seat, actions = state.facts.under, [action for _, action in state.history]
    if seat is None:
        return state.game.players, []
    start = actions.index(Call("under")) + 1
    end = start + CARDS_UNDER
    put = [card for card in actions[start:end] if isinstance(card, Card)]
    if len(put) < CARDS_UNDER:
        return end, []
    drawn = state.stock[1 : 1 + CARDS_UNDER]
    return end, [
        {"sender": seat, "receiver": seat, "cards": source.cards(put)},
        {"receiver": seat, "cards": source.cards(drawn)},
    ]


def _card(card: Card) -> str:
    return "B" if card.is_joker else str(card).capitalize()
