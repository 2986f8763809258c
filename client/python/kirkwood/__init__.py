"""Kirkwood's simulation, for writing and training bots. docs/bots.md is the guide."""

from importlib.util import find_spec

from ._native import KirkwoodError
from .batch import Batch
from .client import Client
from .layout import (
    ACTION_SIZE,
    LAYOUT_VERSION,
    OBSERVATION,
    OBSERVATION_SIZE,
    REWARD_PARTS,
    Floats,
    action,
    named,
)

__all__ = [
    "ACTION_SIZE",
    "LAYOUT_VERSION",
    "OBSERVATION",
    "OBSERVATION_SIZE",
    "REWARD_PARTS",
    "Batch",
    "Client",
    "Floats",
    "KirkwoodError",
    "action",
    "named",
]

if find_spec("gymnasium") is not None:  # It is an optional extra.
    from .environments import register_environments

    register_environments()
