"""A PettingZoo environment: one deal an episode."""

from __future__ import annotations

import operator
import secrets
from typing import Any, ClassVar

import numpy as np

from ._extras import needs_extra
from ._values import plain_text
from .errors import ForehandError
from .games import Game
from .games._base import check_game

with needs_extra(__name__, "pettingzoo", "pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper

__all__ = ["env"]

_RENDER_MODES = ("human", "ansi")


def env(game: Game, *, render_mode: str | None = None) -> AECEnv:
    """An AEC environment for `game`.

    With `render_mode="ansi"`, `render()` returns a diagram with every hand. With `"human"` it
    prints the diagram, as does each reset and action.
    """
    check_game(game)
    if not isinstance(render_mode, str | None) or render_mode not in (None, *_RENDER_MODES):
        raise ForehandError("render_mode must be 'human', 'ansi' or None")
    return OrderEnforcingWrapper(_Table(game, render_mode))


class _Table(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "forehand_v0",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(self, game: Game, render_mode: str | None) -> None:
        super().__init__()
        self.game, self.render_mode = game, plain_text(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        actions = len(game.actions)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, game.tensor_shape, np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seed, self._index = secrets.randbits(64), 0

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the seed's next deal, or the first of a new `seed`. The deal passes left."""
        seed, index = (self._seed, self._index) if seed is None else (seed, 0)
        self._state = self.game.deal(seed, index=index, dealer=(index - 1) % self.game.players)
        self._seed, self._index = operator.index(seed), index + 1
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._report()

    def step(self, action: int | None) -> None:
        """Take an action id. An illegal one is an `IllegalActionError`, and changes nothing."""
        if self._state.is_over:
            self._was_dead_step(action)
        elif action is None:
            raise TypeError("an action must be an id until the deal is over, not None")
        else:
            self._state.apply(action)
            self._report()

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self.possible_agents:
            raise ForehandError(f"the agents are {', '.join(self.possible_agents)}")
        view = self._state.view(self.possible_agents.index(agent))
        return {"observation": view.tensor(), "action_mask": view.legal_mask().view(np.int8)}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._state)
        return str(self._state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _report(self) -> None:
        state = self._state
        self.rewards = dict(zip(self.agents, state.payoffs(), strict=True))
        self.terminations = dict.fromkeys(self.agents, state.is_over)
        self.agent_selection = self.agents[state.to_act or 0]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
