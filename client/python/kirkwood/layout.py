"""Actions, observations and rewards, laid out as in kirkwood/env.h, which explains each field."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]

LAYOUT_VERSION = 1
ACTION_SIZE = 10

_VECTORS = {"velocity", "spin", "direction", "nose"}
_BODY = "present direction distance velocity radius"


def _floats(names: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.float32, 3 if name in _VECTORS else ()) for name in names.split()])


_SHIP = (
    "flying velocity spin shield boost invulnerable gun_ready rapid_fire spread_shot missiles lives"
)
_OBJECTIVE = "playing time_left progress rival_progress versus burst hunt defend survive boss"

OBSERVATION = np.dtype(
    [
        ("ship", _floats(_SHIP)),
        ("objective", _floats(_OBJECTIVE)),
        ("asteroids", _floats(f"{_BODY} heat ice iron"), (8,)),
        ("ships", _floats(f"{_BODY} nose rival shield invulnerable"), (3,)),
        ("drones", _floats(_BODY), (2,)),
        ("raiders", _floats(f"{_BODY} health charge"), (2,)),
        ("landmarks", _floats(f"{_BODY} health charge target station hull weak_point"), (4,)),
        ("pickups", _floats(f"{_BODY} shield rapid_fire spread_shot missiles"), (2,)),
        ("shots", _floats(_BODY), (2,)),
        ("bolts", _floats(_BODY), (2,)),
        ("missiles", _floats(_BODY), (1,)),
    ]
)
OBSERVATION_SIZE = OBSERVATION.itemsize // 4

REWARD_PARTS = (
    "asteroid_points",
    "enemy_points",
    "rival_points",
    "time_points",
    "hits",
    "damage",
    "deaths",
    "outcome",
)


def named(observations: Floats) -> NDArray[Any]:
    """The same memory by name, as in `named(observation)["asteroids"]["distance"]`.

    Any axes before the last stay as they are.
    """
    if observations.dtype != np.float32 or observations.shape[-1:] != (OBSERVATION_SIZE,):
        raise ValueError(f"an observation is {OBSERVATION_SIZE} values of float32")
    return observations.view(OBSERVATION)[..., 0]


def action(
    *,
    thrust: Sequence[float] = (0, 0, 0),
    turn: Sequence[float] = (0, 0, 0),
    fire: bool = False,
    boost: bool = False,
    assist_off: bool = False,
    missile: bool = False,
) -> Floats:
    """One seat's action. `thrust` is right, up and back; `turn` is pitch up, yaw and roll left."""
    if len(thrust) != 3 or len(turn) != 3:
        raise ValueError("thrust and turn are three numbers each")
    return np.array([*thrust, *turn, fire, boost, assist_off, missile], dtype=np.float32)


def checked_actions(actions: ArrayLike, shape: tuple[int, ...]) -> Floats:
    """As the library takes them. They are copied only if they are not so already."""
    array = np.ascontiguousarray(actions, dtype=np.float32)
    if array.shape != shape:
        raise ValueError(f"the actions must have the shape {shape}, not {array.shape}")
    return array
