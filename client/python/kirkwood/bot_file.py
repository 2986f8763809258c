"""A bot is a Python file with `act(observation)`, and perhaps `REPEAT`, its ticks per action."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from ._native import KirkwoodError
from .layout import ACTION_SIZE, Floats, checked_actions


@dataclass(frozen=True)
class Bot:
    function: Callable[[Floats], ArrayLike]
    repeat: int

    def act(self, observation: Floats) -> Floats:
        action = checked_actions(self.function(observation), (ACTION_SIZE,))
        if not np.isfinite(action).all():
            raise KirkwoodError("the action has a NaN or an infinity")
        return action


def load_bot(path: Path) -> Bot:
    """Runs the file, which can import its neighbours."""
    sys.path.insert(0, str(path.resolve().parent))
    module = sys.modules["kirkwood_bot"] = ModuleType("kirkwood_bot")
    module.__file__ = str(path.resolve())
    SourceFileLoader(module.__name__, module.__file__).exec_module(module)
    if not callable(getattr(module, "act", None)):
        raise KirkwoodError(f"{path} has no function act(observation)")
    repeat = getattr(module, "REPEAT", 1)
    if not isinstance(repeat, int) or not 1 <= repeat <= 600:
        raise KirkwoodError(f"REPEAT in {path} must be a whole number from 1 to 600")
    return Bot(module.act, repeat)
