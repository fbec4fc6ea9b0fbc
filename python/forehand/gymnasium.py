"""A Gymnasium environment: one seat against a bot, one deal an episode."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._extras import needs_extra
from ._native import State, read_seed
from ._search.lineup import built_in
from ._values import type_name
from .bots import Bot, Network
from .errors import DealError
from .games import Game
from .games._base import check_game

with needs_extra(__name__, "gymnasium", "gymnasium"):
    from gymnasium import Env, spaces
    from gymnasium.envs.registration import EnvSpec

__all__ = ["env"]

_SEAT = 0


def env(game: Game, *, opponent: Bot | None = None) -> _Seat:
    """An environment in which the agent has seat 0, and `opponent` has every other seat.

    `opponent` is any bot, and by default `Network()`.
    """
    check_game(game)
    if isinstance(opponent, type) or not (opponent is None or callable(opponent)):
        raise TypeError(
            f"opponent must be a bot such as forehand.bots.Network(), not {type_name(opponent)}"
        )
    return _Seat(game, Network() if opponent is None else opponent)


class _Seat(Env[NDArray[np.float32], Any]):
    def __init__(self, game: Game, opponent: Bot) -> None:
        self.game, self.opponent = game, opponent
        self.action_space = spaces.Discrete(len(game.actions))
        self.observation_space = spaces.Box(-1, 1, game.tensor_shape, np.float32)
        self.spec = EnvSpec(
            "forehand-v0", f"{__name__}:env", kwargs={"game": game, "opponent": opponent}
        )
        self._seed, self._index = read_seed(None), 0
        self._state: State | None = None
        self._bot = opponent

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Deal the seed's next deal, or the first of a new `seed`. The deal passes left.

        A deal in which the agent never has a turn is passed over.
        """
        if seed is not None:
            self._seed, self._index = read_seed(seed), 0
            super().reset(seed=self._seed)
        if native := built_in(self.opponent):
            self._bot = native._seeded(int(self.np_random.integers(2**63)))
        while True:
            dealer = (self._index - 1) % self.game.players
            state = self.game.deal(self._seed, index=self._index, dealer=dealer)
            self._play_others(state)
            self._index += 1
            if not state.is_over:
                self._state = state
                return self._observe()

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Take an action id. The reward is the agent's payoff, once the deal is over.

        Gymnasium lets an agent choose any id, so one that is not legal now is replaced by a random
        one that is, and `info["illegal"]` is true.
        """
        state, id = self._dealt().copy(), self.game.id(action)
        if state.is_over:
            raise DealError("the deal is over: call reset() for the next")
        legal = state.legal_ids()
        state.apply(id if id in legal else self.np_random.choice(legal))
        self._play_others(state)
        self._state = state
        observation, info = self._observe()
        info["illegal"] = id not in legal
        return observation, state.payoffs()[_SEAT], state.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which ids are legal now."""
        return self._dealt().legal_mask()

    def _dealt(self) -> State:
        if self._state is None:
            raise DealError("there is no deal yet: call reset() first")
        return self._state

    def _play_others(self, state: State) -> None:
        while state.to_act not in (_SEAT, None):
            state.apply(self._bot(state.view()))

    def _observe(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        mask = self.action_masks().view(np.int8)
        return self._dealt().view(_SEAT).tensor(), {"action_mask": mask}
