"""A bot in a process of its own, so that its crash or its stall harms nothing else.

The process first sends its REPEAT, and then answers each observation with an action.
"""

import ctypes
import os
import random
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

from .bot_file import load_bot
from .layout import ACTION_SIZE, OBSERVATION_SIZE, Floats

# Enough to import a large library.
START_SECONDS = 60.0
_PR_SET_PDEATHSIG = 1


class ForfeitError(Exception):
    """Why a bot cannot play on."""


class BotProcess:
    """What the bot prints goes to stderr."""

    def __init__(self, path: Path, seed: int) -> None:
        # Packets keep their bounds, so one call takes one whole message.
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__, path.resolve(), str(seed), str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=sys.stderr,
                pass_fds=[theirs.fileno()],
                env={**os.environ, "PYTHONHASHSEED": "0"},
                start_new_session=True,
            )
        self._started = time.monotonic()

    def await_start(self) -> int:
        """Returns its ticks per action."""
        left = max(self._started + START_SECONDS - time.monotonic(), 1)
        return int(self._receive(1, left, f"took over {START_SECONDS:g} s to start")[0])

    def act(self, observation: Floats, seconds: float) -> Floats:
        with suppress(ConnectionError):  # Receiving tells of that.
            self._socket.send(observation.data)
        return self._receive(ACTION_SIZE, seconds, f"took over {seconds:g} s for a step")

    def _receive(self, floats: int, seconds: float, if_late: str) -> Floats:
        self._socket.settimeout(seconds)
        try:
            message = self._socket.recv(4 * floats)
        except TimeoutError:
            raise ForfeitError(if_late) from None
        except ConnectionError:
            message = b""
        if len(message) != 4 * floats:
            raise ForfeitError("crashed")
        return np.frombuffer(message, np.float32)

    def close(self) -> None:
        """Ends it, and any process that it started."""
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._socket.close()


def _serve(path: Path, seed: int, link: socket.socket) -> None:
    # A bot that is stuck must not outlive a tournament that is killed.
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    link.set_inheritable(False)
    random.seed(seed)
    np.random.seed(seed % 2**32)
    bot = load_bot(path)
    link.send(np.float32(bot.repeat).tobytes())
    while message := link.recv(4 * OBSERVATION_SIZE):
        action = bot.act(np.frombuffer(message, np.float32).copy())
        sys.stdout.flush()
        link.send(action.data)


if __name__ == "__main__":
    _serve(Path(sys.argv[1]), int(sys.argv[2]), socket.socket(fileno=int(sys.argv[3])))
