"""The C library, through ctypes, which lets go of the interpreter's lock during each call."""

import ctypes as c
import operator
import os
from pathlib import Path
from typing import Any, TypeVar

from .layout import REWARD_PARTS

T = TypeVar("T")


class KirkwoodError(ValueError):
    """What the library refused, or could not do."""


class Player(c.Structure):
    _fields_ = (("name", c.c_char_p), ("skill", c.c_char_p))


class Options(c.Structure):
    _fields_ = (
        ("worlds", c.c_uint32),
        ("mode", c.c_char_p),
        ("level", c.c_char_p),
        ("asteroids", c.c_int32),
        ("difficulty", c.c_char_p),
        ("teams", c.c_bool),
        ("score_limit", c.c_uint32),
        ("time_limit_s", c.c_uint32),
        ("seats", c.c_uint32),
        ("bots", c.c_uint32),
        ("skill", c.c_char_p),
        ("players", c.POINTER(Player)),
        ("player_count", c.c_uint32),
        ("repeat", c.c_uint32),
        ("delay", c.c_uint32),
        ("max_ticks", c.c_uint32),
        ("reward_weights", c.c_float * len(REWARD_PARTS)),
        ("threads", c.c_uint32),
        ("record_dir", c.c_char_p),
        ("reserved", c.c_uint64 * 16),
    )


class Arrays(c.Structure):
    _fields_ = (
        ("worlds", c.c_uint32),
        ("seats", c.c_uint32),
        ("observations", c.c_void_p),
        ("rewards", c.c_void_p),
        ("reward_parts", c.c_void_p),
        ("scores", c.c_void_p),
        ("terminated", c.c_void_p),
        ("truncated", c.c_void_p),
        ("seeds", c.c_void_p),
        ("ticks", c.c_void_p),
        ("winners", c.c_void_p),
        ("reserved", c.c_uint64 * 8),
    )


class ClientOptions(c.Structure):
    _fields_ = (
        ("server", c.c_char_p),
        ("name", c.c_char_p),
        ("room", c.c_char_p),
        ("password", c.c_char_p),
        ("server_key", c.c_char_p),
        ("repeat", c.c_uint32),
        ("reserved", c.c_uint64 * 8),
    )


class Rating(c.Structure):
    _fields_ = (("mean", c.c_double), ("deviation", c.c_double), ("rating", c.c_int32))


library = c.CDLL(str(Path(__file__).with_name("libkirkwood-env.so")))

_SIGNATURES: dict[str, list[Any]] = {  # The result first.
    "error": [c.c_char_p],
    "default_options": [Options],
    "create": [c.c_void_p, c.POINTER(Options)],
    "warnings": [c.c_char_p, c.c_void_p],
    "arrays": [Arrays, c.c_void_p],
    "reset": [c.c_int, c.c_void_p, c.c_uint64],
    "reset_world": [c.c_int, c.c_void_p, c.c_uint32, c.POINTER(c.c_uint64)],
    "step": [c.c_int, c.c_void_p, c.c_void_p, c.c_size_t],
    "save": [c.c_void_p, c.c_void_p, c.c_uint32, c.POINTER(c.c_size_t)],
    "restore": [c.c_int, c.c_void_p, c.c_uint32, c.c_char_p, c.c_size_t],
    "replay_path": [c.c_char_p, c.c_void_p, c.c_uint32],
    "close": [c.c_int, c.c_void_p],
    "destroy": [None, c.c_void_p],
    "connect": [c.c_void_p, c.POINTER(ClientOptions)],
    "client_step": [c.c_int, c.c_void_p, c.c_void_p, c.c_void_p],
    "client_is_playing": [c.c_bool, c.c_void_p],
    "client_score": [c.c_uint32, c.c_void_p],
    "client_delay": [c.c_uint32, c.c_void_p],
    "disconnect": [None, c.c_void_p],
    "first_rating": [Rating],
    "rate": [None, c.POINTER(Rating), c.POINTER(Rating), c.c_int],
}
for _name, (_result, *_arguments) in _SIGNATURES.items():
    _function = getattr(library, f"kirkwood_{_name}")
    _function.restype, _function.argtypes = _result, _arguments


def checked(result: T | None) -> T:
    """Raises the library's error if a call's result says that it failed."""
    if result is None or result == -1:
        raise KirkwoodError(library.kirkwood_error().decode(errors="replace"))
    return result


def whole(name: str, value: int, bits: int = 31) -> int:
    """ctypes would silently wrap a number that does not fit."""
    number = operator.index(value)
    if not 0 <= number < 1 << bits:
        raise KirkwoodError(f"{name} cannot be {number}")
    return number


def text(value: str | os.PathLike[str] | None) -> bytes | None:
    encoded = None if value is None else os.fsencode(value)
    if encoded is not None and b"\0" in encoded:
        raise KirkwoodError(f"{value!r} has a zero byte in it")
    return encoded
