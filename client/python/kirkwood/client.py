"""A seat on a real server."""

import threading
import weakref
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._native import KirkwoodError, checked, library, text, whole
from .layout import ACTION_SIZE, OBSERVATION_SIZE, Floats, checked_actions


class Client:
    """Joins `server`, which is HOST[:PORT] or a room's link, and comes back after a dropout.

    The match does not wait: an action is held until the next one is given.
    """

    def __init__(
        self,
        server: str,
        *,
        name: str | None = None,
        room: str | None = None,
        password: str | None = None,
        server_key: str | None = None,
        repeat: int = 1,
    ) -> None:
        words = map(text, (server, name, room, password, server_key))
        options = _native.ClientOptions(*words, whole("repeat", repeat))
        self._handle = checked(library.kirkwood_connect(options))
        self._close = weakref.finalize(self, library.kirkwood_disconnect, self._handle)
        self._lock = threading.Lock()
        self.is_playing = False  # As of the last step. It is not while it joins or reconnects.
        self.score = 0
        self.delay = 0  # Ticks from the last observation to its action, as a `Batch`'s option.

    def step(self, action: ArrayLike) -> Floats | None:
        """Plays until the next observation. None if there is none within 0.1 s, as while it joins.

        Raises `KirkwoodError` once the server has refused it, or is gone for good.
        """
        held = checked_actions(action, (ACTION_SIZE,))
        observation = np.empty(OBSERVATION_SIZE, np.float32)
        with self._lock:
            if not self._close.alive:
                raise KirkwoodError("the client is closed")
            addresses = (held.ctypes.data, observation.ctypes.data)
            has_observed = checked(library.kirkwood_client_step(self._handle, *addresses))
            self.is_playing = library.kirkwood_client_is_playing(self._handle)
            self.score = library.kirkwood_client_score(self._handle)
            self.delay = library.kirkwood_client_delay(self._handle)
        return observation if has_observed else None

    def close(self) -> None:
        """Gives up the seat."""
        with self._lock:
            self._close()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError("a Client cannot be copied or pickled")
