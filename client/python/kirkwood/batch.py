"""Many worlds that step together."""

import ctypes
import math
import os
import secrets
import threading
import warnings
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._native import KirkwoodError, checked, library, text, whole
from .layout import ACTION_SIZE, OBSERVATION_SIZE, REWARD_PARTS, Floats, checked_actions

Flags = NDArray[np.bool_]


class _Memory:
    """The library's batch. It is freed with the last array that looks into it."""

    def __init__(self, options: _native.Options) -> None:
        self.handle: int = checked(library.kirkwood_create(options))
        freeing: Any = weakref.finalize(self, library.kirkwood_destroy, self.handle)
        freeing.atexit = False  # Other exit handlers may still read the arrays.

    def array(self, address: int | None, dtype: DTypeLike, *shape: int) -> NDArray[Any]:
        if address is None:  # There is no seat.
            return np.empty(shape, dtype)
        buffer = (ctypes.c_char * (math.prod(shape) * np.dtype(dtype).itemsize)).from_address(
            address
        )
        vars(buffer)["owner"] = self
        return np.frombuffer(buffer, dtype).reshape(shape)


def _close(memory: _Memory) -> None:
    checked(library.kirkwood_close(memory.handle))


class Batch:
    """Worlds of one kind, each with its own seed. docs/bots.md describes the options.

    Its arrays are the library's own memory, so each call overwrites them: copy what you keep.
    """

    observations: Floats  # [worlds, seats, OBSERVATION_SIZE]
    rewards: Floats  # [worlds, seats]
    reward_parts: dict[str, Floats]  # By name, each [worlds, seats].
    scores: NDArray[np.uint32]  # [worlds, seats]
    terminated: Flags  # [worlds], like the rest.
    truncated: Flags
    seeds: NDArray[np.uint64]
    ticks: NDArray[np.uint64]
    winners: NDArray[np.int32]

    def __init__(
        self,
        worlds: int = 1,
        *,
        mode: str = "versus",
        level: int | str | os.PathLike[str] | None = None,
        asteroids: int | None = None,
        difficulty: str | None = None,
        teams: bool = False,
        score_limit: int = 0,
        time_limit: int = 0,
        seats: int = 1,
        bots: int = 0,
        skill: str | None = None,
        players: Sequence[tuple[str | None, str | None]] | None = None,
        repeat: int = 1,
        delay: int = 0,
        max_ticks: int = 0,
        reward_weights: Mapping[str, float] | None = None,
        threads: int = 1,
        record_dir: str | os.PathLike[str] | None = None,
    ) -> None:
        options = library.kirkwood_default_options()
        numbers = {
            "worlds": worlds,
            "score_limit": score_limit,
            "seats": seats,
            "bots": bots,
            "repeat": repeat,
            "delay": delay,
            "max_ticks": max_ticks,
            "threads": threads,
            **({} if asteroids is None else {"asteroids": asteroids}),
        }
        for name, number in numbers.items():
            setattr(options, name, whole(name, number))
        options.time_limit_s = whole("time_limit", time_limit)
        options.mode, options.skill = text(mode), text(skill)
        options.level = text(str(level) if isinstance(level, int | np.integer) else level)
        options.difficulty, options.record_dir = text(difficulty), text(record_dir)
        options.teams = teams
        if players is not None:
            if (seats, bots, skill) != (1, 0, None):
                raise KirkwoodError("players cannot go with seats, bots or skill")
            line_up = [_native.Player(text(name), text(pilot)) for name, pilot in players]
            options.players = (_native.Player * len(line_up))(*line_up)
            options.player_count = len(line_up)
        for name, weight in (reward_weights or {}).items():
            if name not in REWARD_PARTS:
                raise KirkwoodError(f"{name!r} is none of the parts {', '.join(REWARD_PARTS)}")
            options.reward_weights[REWARD_PARTS.index(name)] = weight

        memory = _Memory(options)
        self._handle = memory.handle
        self._close = weakref.finalize(self, _close, memory)
        self._saving = threading.Lock()
        self._look_into(memory)
        for line in library.kirkwood_warnings(self._handle).decode(errors="replace").splitlines():
            warnings.warn(line, stacklevel=2)

    def _look_into(self, memory: _Memory) -> None:
        arrays = library.kirkwood_arrays(memory.handle)
        self.worlds: int = arrays.worlds
        self.seats: int = arrays.seats
        each = (self.worlds, self.seats)
        self.action_shape = (*each, ACTION_SIZE)
        self.observations = memory.array(arrays.observations, np.float32, *each, OBSERVATION_SIZE)
        self.rewards = memory.array(arrays.rewards, np.float32, *each)
        parts = memory.array(arrays.reward_parts, np.float32, *each, len(REWARD_PARTS))
        self.reward_parts = {name: parts[..., place] for place, name in enumerate(REWARD_PARTS)}
        self.scores = memory.array(arrays.scores, np.uint32, *each)
        self.terminated = memory.array(arrays.terminated, np.bool_, self.worlds)
        self.truncated = memory.array(arrays.truncated, np.bool_, self.worlds)
        self.seeds = memory.array(arrays.seeds, np.uint64, self.worlds)
        self.ticks = memory.array(arrays.ticks, np.uint64, self.worlds)
        self.winners = memory.array(arrays.winners, np.int32, self.worlds)

    def reset(self, seed: int | None = None) -> Floats:
        """Begins an episode in every world. World `n` gets the seed `seed + n`.

        Without a seed, each world goes on in its own series, or at first from a random seed.
        """
        if seed is None and self.ticks.all():
            for world in range(self.worlds):
                self.reset_world(world)
        else:
            first = secrets.randbits(63) if seed is None else whole("seed", seed, 64)
            checked(library.kirkwood_reset(self._handle, first))
        return self.observations

    def reset_world(self, world: int, seed: int | None = None) -> Floats:
        """The same for one world."""
        given = None if seed is None else ctypes.c_uint64(whole("seed", seed, 64))
        checked(library.kirkwood_reset_world(self._handle, whole("world", world), given))
        return self.observations

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags]:
        """Returns the observations, the rewards, `terminated` and `truncated`.

        A world whose episode had ended ignores its actions, and is reset.
        """
        array = checked_actions(actions, self.action_shape)
        checked(library.kirkwood_step(self._handle, array.ctypes.data, self.worlds * self.seats))
        return self.observations, self.rewards, self.terminated, self.truncated

    def save(self, world: int) -> bytes:
        """All that the rest of its episode depends on."""
        size = ctypes.c_size_t()
        with self._saving:  # The bytes last only until the next call.
            address = checked(library.kirkwood_save(self._handle, whole("world", world), size))
            return ctypes.string_at(address, size.value)

    def restore(self, world: int, state: bytes) -> Floats:
        """From any world of a batch with the same match, players and delay."""
        data = memoryview(state).tobytes()
        checked(library.kirkwood_restore(self._handle, whole("world", world), data, len(data)))
        return self.observations

    def replay_path(self, world: int) -> Path:
        """Of its present or last episode. The file is complete once that has ended."""
        path = checked(library.kirkwood_replay_path(self._handle, whole("world", world)))
        return Path(os.fsdecode(path))

    def close(self) -> None:
        """Completes the replays, and frees the worlds. The arrays stay readable."""
        with self._saving:
            self._close()

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError("a Batch cannot be copied or pickled; use save and restore")
