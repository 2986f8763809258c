"""Gymnasium's environments: one world, or a native vector of them."""

from collections.abc import Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .batch import Batch
from .layout import ACTION_SIZE, OBSERVATION_SIZE, Floats, checked_actions

Info = dict[str, Any]


def observation_box() -> Box:
    """The bounds allow for the largest level. Nearly every value lies between -2 and 2."""
    return Box(-1000, 1000, (OBSERVATION_SIZE,), np.float32)


def action_box() -> Box:
    return Box(-1, 1, (ACTION_SIZE,), np.float32)


def info_of(batch: Batch, seat: int) -> Info:
    """For a seat of the first world."""
    parts = {name: float(part[0, seat]) for name, part in batch.reward_parts.items()}
    return {"score": int(batch.scores[0, seat]), **parts}


def refuse_rendering(render_mode: str | None) -> None:
    # Stable-Baselines3 asks for pictures first, and does without them after a TypeError.
    if render_mode is not None:
        raise TypeError("nothing is rendered here; set record_dir, and watch or export the replay")


def _batch_of_one_seat(worlds: int, render_mode: str | None, options: dict[str, Any]) -> Batch:
    refuse_rendering(render_mode)
    if options.get("mode") == "versus" and "players" not in options:
        options = {"bots": 1, **options}
    batch = Batch(worlds, **options)
    if batch.seats != 1:
        raise ValueError("an environment has one seat; kirkwood.parallel and Batch take several")
    return batch


class Env(gymnasium.Env[Floats, Floats]):
    """One seat in one world. It takes a `Batch`'s options."""

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self.batch = _batch_of_one_seat(1, render_mode, options)
        self.observation_space = observation_box()
        self.action_space = action_box()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        return self.batch.reset(seed)[0, 0].copy(), info_of(self.batch, 0)

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, Info]:
        actions = checked_actions(action, (ACTION_SIZE,))[None, None]
        observations, rewards, terminated, truncated = self.batch.step(actions)
        ends = bool(terminated[0]), bool(truncated[0])
        return observations[0, 0].copy(), float(rewards[0, 0]), *ends, info_of(self.batch, 0)

    def close(self) -> None:
        self.batch.close()


class Vector(VectorEnv[Floats, Floats, NDArray[Any]]):
    """One seat in each world of a `Batch`. A world is reset in the step after its last.

    With `copy=False` it returns the batch's own arrays, which the next call overwrites.
    """

    metadata: ClassVar[Info] = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # type: ignore[misc]

    def __init__(
        self,
        num_envs: int = 1,
        *,
        copy: bool = True,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if max_episode_steps is not None:
            options["max_ticks"] = 1 + max_episode_steps * options.get("repeat", 1)
        self.batch = _batch_of_one_seat(num_envs, render_mode, options)
        self.copy = copy
        self.num_envs = num_envs
        self.single_observation_space = observation_box()
        self.single_action_space = action_box()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._everywhere = np.ones(num_envs, np.bool_)

    def _given(self, array: NDArray[Any]) -> NDArray[Any]:
        return array.copy() if self.copy else array

    def _infos(self) -> Info:
        columns = {"score": self.batch.scores, **self.batch.reward_parts}
        infos = {name: self._given(column[:, 0]) for name, column in columns.items()}
        return infos | {f"_{name}": self._everywhere for name in columns}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """`options` may have a `reset_mask`, as for Gymnasium's own vectors."""
        mask = (options or {}).get("reset_mask")
        if not isinstance(seed, Sequence) and mask is None:
            super().reset(seed=seed)
            self.batch.reset(seed)
        else:
            self._reset_each(seed, self._everywhere if mask is None else mask)
        return self._given(self.batch.observations[:, 0]), self._infos()

    def _reset_each(self, seed: int | Sequence[int | None] | None, mask: NDArray[np.bool_]) -> None:
        worlds = range(self.num_envs)
        if not isinstance(seed, Sequence):
            seed = [None if seed is None else seed + world for world in worlds]
        if not len(seed) == len(mask) == self.num_envs:
            raise ValueError(f"the seeds and the mask must number {self.num_envs}")
        if not self.batch.ticks.all():
            self.batch.reset()
        for world in worlds:
            if mask[world]:
                self.batch.reset_world(world, seed[world])

    def step(
        self, actions: Floats
    ) -> tuple[Floats, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        each = checked_actions(actions, (self.num_envs, ACTION_SIZE))[:, None]
        observations, rewards, terminated, truncated = self.batch.step(each)
        ends = self._given(terminated), self._given(truncated)
        return self._given(observations[:, 0]), self._given(rewards[:, 0]), *ends, self._infos()

    def close_extras(self, **_: Any) -> None:
        self.batch.close()


def register_environments() -> None:
    for name in ("Campaign", "Versus", "Field"):
        gymnasium.register(
            f"kirkwood/{name}-v0",
            entry_point=f"{__name__}:Env",
            vector_entry_point=f"{__name__}:Vector",
            kwargs={"mode": name.lower()},
        )
