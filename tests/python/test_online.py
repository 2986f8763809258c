import os
from collections.abc import Callable
from pathlib import Path

import pytest
from conftest import EXAMPLE_BOT, Server, kirkwood_command, players_in, replay_tool

import kirkwood

Serve = Callable[..., Server]


def ships_seen_by(client: kirkwood.Client) -> list[float]:
    """Once it flies."""
    observations = (client.step(kirkwood.action()) for _ in range(300))
    seen = (kirkwood.named(each) for each in observations if each is not None)
    return next(each for each in seen if each["ship"]["flying"])["ships"]["present"].tolist()


def test_the_docs_bot_scores_on_a_real_server(serve: Serve) -> None:
    server = serve("--mode=field", "--asteroids=300", "--seed=1", "--password=open")
    environment = {**os.environ, "KIRKWOOD_PASSWORD": "open"}
    finished = kirkwood_command("play", EXAMPLE_BOT, server.address, "--seconds=8", env=environment)
    assert finished.returncode == 0, finished.stderr
    server.stop()
    (replay,) = server.records.rglob("*.kwr")
    replay_tool("verify", replay)
    player = players_in(replay)["bot"]
    assert player["pilot"] == "program"
    assert player["score"] >= int(finished.stdout.split()[1].rstrip(",")) > 0


def test_two_clients_see_each_other(serve: Serve) -> None:
    server = serve("--mode=field", "--asteroids=0")
    with kirkwood.Client(server.address, name="A") as first:
        assert ships_seen_by(first) == [0, 0, 0]
        with kirkwood.Client(server.address, name="B") as second:
            assert ships_seen_by(second) == [1, 0, 0]
            assert 0 < second.delay < 480
    with pytest.raises(kirkwood.KirkwoodError, match="closed"):
        first.step(kirkwood.action())


def test_a_lost_server_is_told(serve: Serve, bot_file: Callable[[str, str], Path]) -> None:
    server = serve()
    bot = bot_file(
        "bot", f"import os\ndef act(_):\n    os.kill({server.process.pid}, 9)\n    return [0] * 10"
    )
    finished = kirkwood_command("play", bot, server.address, "--seconds=7")
    assert finished.returncode == 1 and "the connection is lost" in finished.stderr


def test_a_refusal_is_told(serve: Serve) -> None:
    finished = kirkwood_command("play", EXAMPLE_BOT, serve("--password=open").address)
    assert finished.returncode == 1 and "password" in finished.stderr
