"""A game for OpenSpiel's Python algorithms: one deal, from the shuffle to the payoffs."""

from __future__ import annotations

import json
import math
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from . import games
from ._extras import needs_extra
from ._native import Card, State, View
from .errors import DealError, ForehandError, IllegalActionError
from .games import Game
from .games._base import check_game

with needs_extra(__name__, "openspiel", "open_spiel"):
    import pyspiel

__all__ = ["load"]

# The engine's limits on a deal.
_MOST_SEATS, _MOST_ACTIONS = 8, 255

_TYPE = pyspiel.GameType(
    short_name="forehand",
    long_name="A trick-taking game of forehand",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    min_num_players=2,
    max_num_players=_MOST_SEATS,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    # OpenSpiel's parameters cannot be `None` or pass 32 bits, so the options go in one, as JSON. It
    # has semicolons for commas, at which OpenSpiel would split it.
    parameter_specification={"rules": next(iter(games.GAMES)), "options": "{}"},
)


def load(game: Game) -> pyspiel.Game:
    """`game` as a `pyspiel.Game`. It has the same action ids, and its returns are the payoffs."""
    check_game(game)
    return _Game({"rules": game.name, "options": json.dumps(game.options, separators=(";", ":"))})


class _Game(pyspiel.Game):  # type: ignore[misc]
    """The last seat deals, at no score."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _TYPE.parameter_specification | (params or {})
        rules = games.game(params["rules"], **json.loads(params["options"].replace(";", ",")))
        cycle = rules.tensor_layout.get("number", slice(0, 1))
        self.rules: Game = rules
        self.cards: tuple[Card, ...] = tuple(rules.deck)
        # If deals go round a cycle, chance picks the deal's number before it deals the cards.
        self.numbers: int = cycle.stop - cycle.start
        self.first_card = 1 if self.numbers > 1 else 0
        info = pyspiel.GameInfo(
            num_distinct_actions=len(rules.actions),
            max_chance_outcomes=max(len(self.cards), self.numbers),
            num_players=rules.players,
            min_utility=-math.inf,
            max_utility=math.inf,
            utility_sum=0.0,
            max_game_length=_MOST_ACTIONS,
        )
        super().__init__(_TYPE, info, params)

    def __reduce__(self) -> tuple[Callable[[Game], Any], tuple[Game]]:
        return load, (self.rules,)

    def new_initial_state(self) -> _State:
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.first_card + len(self.cards)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> _Observer:
        # Without a kind, OpenSpiel's C++ side passes the parameters first.
        if isinstance(kind, dict):
            kind, params = None, kind
        one_seat = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not (kind is None or (kind.public_info and kind.private_info == one_seat)):
            raise ForehandError("the only observation is of all that one seat knows")
        return _Observer(self.rules)

    def deal(self, chances: bytes) -> State:
        """The deal that chance has chosen: the hands by seat, and then the stock from the top."""
        number = chances[0] if self.first_card else 0
        cards = (self.cards[id] for id in chances[self.first_card :])
        hands = [[next(cards) for _ in hand] for hand in self.rules.deal(0, index=number).dealt]
        return self.rules.deal(0, index=number, hands=hands, stock=list(cards))

    def chances(self, state: State) -> list[int]:
        """The outcomes of chance that give the deal of `state`."""
        cards = [*(card for hand in state.dealt for card in hand), *state.stock]
        number = [state.facts.number] if self.first_card else []
        return number + [self.rules.id(card) for card in cards]


class _State(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones and stores a state by its attributes, so they are few and quick to copy."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._chances = b""
        self._deal: State | None = None

    def __str__(self) -> str:
        return f"dealing {list(self._chances)}" if self._deal is None else str(self._deal)

    def view(self, player: int | None = None) -> View:
        """What a seat knows, for forehand's own bots. By default it is the seat to act."""
        if self._deal is None:
            raise DealError("there is no view until all the cards are dealt")
        return self._deal.view(player)

    def current_player(self) -> Any:
        if self._deal is None:
            return pyspiel.PlayerId.CHANCE
        seat = self._deal.to_act
        return pyspiel.PlayerId.TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        return self._deal is not None and self._deal.is_over

    def returns(self) -> list[float]:
        return [0.0] * self.num_players() if self._deal is None else list(self._deal.payoffs())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        game = self.get_game()
        if len(self._chances) < game.first_card:
            outcomes = bytes(range(game.numbers))
        else:
            dealt = self._chances[game.first_card :]
            outcomes = bytes(range(len(game.cards))).translate(None, delete=dealt)
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        """A state that `player` cannot tell from this one. Each is as likely as the next."""
        game, seed = self.get_game(), int(sampler() * 2**53)
        other: _State = game.new_initial_state()
        if self._deal is None:
            draws = random.Random(seed)
            for _ in self._chances:
                other.apply_action(draws.choice(other.legal_actions()))
            return other
        sample = self._deal.view(player).sample(seed)
        for id in game.chances(sample) + [game.rules.id(action) for _, action in sample.history]:
            other.apply_action(id)
        return other

    def _legal_actions(self, player: int) -> tuple[int, ...]:
        return () if self._deal is None else self._deal.legal_ids()

    def _apply_action(self, action: int) -> None:
        if self._deal is not None:
            self._deal.apply(action)
            return
        game = self.get_game()
        limit = game.numbers if len(self._chances) < game.first_card else len(game.cards)
        if not 0 <= action < limit or action in self._chances[game.first_card :]:
            raise IllegalActionError(f"{action} is not an outcome of this chance node")
        self._chances += bytes([action])
        if len(self._chances) == game.max_chance_nodes_in_history():
            self._deal = game.deal(self._chances)

    def _action_to_string(self, player: int, action: int) -> str:
        game = self.get_game()
        if player == pyspiel.PlayerId.CHANCE and len(self._chances) < game.first_card:
            return f"number {action}"
        return str(game.rules.actions[game.rules.id(action)])


class _Observer:
    """All that one seat knows, made from its view alone. During the dealing that is nothing."""

    def __init__(self, rules: Game) -> None:
        self.tensor = np.zeros(rules.tensor_shape, np.float32)
        self.dict = {name: self.tensor[part] for name, part in rules.tensor_layout.items()}

    def set_from(self, state: _State, player: int) -> None:
        if state._deal is None:
            self.tensor.fill(0)
        else:
            state.view(player).tensor(out=self.tensor)

    def string_from(self, state: _State, player: int) -> str:
        if state._deal is None:
            return f"seat {player}: dealing, step {len(state._chances)}"
        return f"seat {player}: {state.view(player).key().hex()}"


pyspiel.register_game(_TYPE, _Game)
