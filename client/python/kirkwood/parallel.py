"""Several seats in one world, with PettingZoo's parallel interface."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, ClassVar

from gymnasium.spaces import Box

from .batch import Batch
from .environments import Info, action_box, info_of, observation_box, refuse_rendering
from .layout import Floats

# PettingZoo is an optional extra. Its wrappers take only its own subclasses.
if not TYPE_CHECKING and find_spec("pettingzoo") is not None:
    from pettingzoo import ParallelEnv as _Base
else:
    _Base = object

ByAgent = dict[str, Any]


class ParallelEnv(_Base):
    """Its agents are "seat_0" and so on, and all end together. It takes a `Batch`'s options."""

    metadata: ClassVar[Info] = {"name": "kirkwood_v0", "render_modes": []}
    render_mode = None

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        refuse_rendering(render_mode)
        self.batch = Batch(1, **(options if "players" in options else {"seats": 2, **options}))
        self.possible_agents = [f"seat_{seat}" for seat in range(self.batch.seats)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: observation_box() for agent in self.possible_agents}
        self.action_spaces = {agent: action_box() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Box:
        return self.action_spaces[agent]

    def _observations(self) -> ByAgent:
        return dict(zip(self.possible_agents, self.batch.observations[0].copy(), strict=True))

    def _infos(self) -> ByAgent:
        return {agent: info_of(self.batch, seat) for seat, agent in enumerate(self.possible_agents)}

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[ByAgent, ByAgent]:
        self.batch.reset(seed)
        self.agents = list(self.possible_agents)
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, Floats]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        agents = self.agents
        if not agents:
            raise ValueError("no episode is under way; call reset")
        if set(actions) != set(agents):
            raise ValueError(f"a step takes an action for each of {', '.join(agents)}")
        _, rewards, terminated, truncated = self.batch.step([[actions[agent] for agent in agents]])
        if terminated[0] or truncated[0]:
            self.agents = []
        return (
            self._observations(),
            dict(zip(agents, rewards[0].tolist(), strict=True)),
            dict.fromkeys(agents, bool(terminated[0])),
            dict.fromkeys(agents, bool(truncated[0])),
            self._infos(),
        )

    def close(self) -> None:
        self.batch.close()


parallel_env = ParallelEnv
