"""`./run test-python` runs these, against the programs of build/release/bin."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/release"
EXAMPLE_BOT = ROOT / "docs/examples/bot.py"

Finished = subprocess.CompletedProcess[str]


def run(*command: object, **options: Any) -> Finished:
    words = [str(word) for word in command]
    options.setdefault("timeout", 120)
    return subprocess.run(words, capture_output=True, text=True, check=False, **options)


def output_of(*command: object, **options: Any) -> str:
    finished = run(*command, **options)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def kirkwood_command(*words: object, **options: Any) -> Finished:
    return run(sys.executable, "-m", "kirkwood", *words, **options)


def replay_tool(*words: object) -> Any:
    return json.loads(output_of(BUILD / "bin/kirkwood-replay", *words, "--json"))


def players_in(replay: Path) -> dict[str, Any]:
    """Of its first round, by name."""
    return {row["name"]: row for row in replay_tool("stats", replay)["rounds"][0]["players"]}


@pytest.fixture(autouse=True)
def own_settings(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    for name in [name for name in os.environ if name.startswith("KIRKWOOD_")]:
        monkeypatch.delenv(name)
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "user"))


@pytest.fixture
def bot_file(tmp_path: Path) -> Callable[[str, str], Path]:
    def write(name: str, text: str) -> Path:
        path = tmp_path / f"{name}.py"
        path.write_text(text)
        return path

    return write


class Server:
    def __init__(self, folder: Path, *flags: str) -> None:
        self.records = folder / "records"
        common = ["--bind=127.0.0.1", "--port=0", "--no-web", f"--record-dir={self.records}"]
        self.process = subprocess.Popen(
            [BUILD / "bin/kirkwood-server", *common, *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        line = next(line for line in self.process.stdout if "listening on " in line)
        self.address = line.split("listening on ")[1].split()[0].rstrip(",")

    def stop(self) -> None:
        self.process.terminate()
        self.process.communicate(timeout=60)


@pytest.fixture
def serve(tmp_path: Path) -> Iterator[Callable[..., Server]]:
    servers: list[Server] = []

    def start(*flags: str) -> Server:
        servers.append(Server(tmp_path, *flags))
        return servers[-1]

    yield start
    for server in servers:
        server.process.kill()
        server.process.wait()
