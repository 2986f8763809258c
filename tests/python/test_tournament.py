import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from conftest import EXAMPLE_BOT, kirkwood_command, players_in, replay_tool

BotFile = Callable[[str, str], Path]
SHORT = ("--arena=5", "--seeds=1", "--time-limit=20")
IDLE = "def act(observation):\n    return [0] * 10\n"


def hold(folder: Path, *words: object) -> Any:
    finished = kirkwood_command("tournament", *words, *SHORT, "-o", folder, "--json")
    assert finished.returncode == 0, finished.stderr
    results = json.loads(finished.stdout)
    assert json.loads((folder / "standings.json").read_text()) == results
    return results


def test_the_same_seeds_give_the_same_table_and_replays(tmp_path: Path, bot_file: BotFile) -> None:
    text = "import random\ndef act(_):\n    print('hi')\n    return [random.random()] * 10\n"
    entrants = (EXAMPLE_BOT, bot_file("wild", f"REPEAT = 30\n{text}"), "ace")
    results = hold(tmp_path / "a", *entrants)
    assert hold(tmp_path / "b", *entrants) == results
    assert [row["rounds"] for row in results["players"]] == [4, 4, 4]
    assert results["players"][-1]["name"] == "wild"
    assert len(results["matches"]) == 6
    for match in results["matches"]:
        replay = tmp_path / "a" / match["replay"]
        assert replay.read_bytes() == (tmp_path / "b" / match["replay"]).read_bytes()
        scores = {name: row["score"] for name, row in players_in(replay).items()}
        assert list(scores) == match["players"]
        assert scores[match["winner"]] == max(scores.values())
    replay_tool("verify", tmp_path / "a")


@pytest.mark.parametrize(
    ("failure", "reason"),
    [
        ("raise RuntimeError", "crashed"),
        ("os.abort()", "crashed"),
        ("return [float('nan')] * 10", "crashed"),
        ("time.sleep(600)", "took over 2 s for a step"),
    ],
)
def test_a_bot_that_fails_loses_that_match_only(
    tmp_path: Path, bot_file: BotFile, failure: str, reason: str
) -> None:
    mark = tmp_path / "failed"
    flaky = bot_file(
        "flaky",
        "import os, time\nREPEAT = 60\ndef act(_):\n"
        f"    if not os.path.exists({str(mark)!r}):\n"
        f"        with open({str(mark)!r}, 'w') as file: file.write(str(os.getpid()))\n"
        f"        {failure}\n"
        "    return [0] * 10\n",
    )
    results = hold(tmp_path / "out", flaky, "easy", "--step-limit=2")
    first, second = results["matches"]
    assert (first["forfeits"], first["winner"]) == ({"flaky": reason}, "easy")
    assert second["forfeits"] == {} and second["ticks"] > 1200
    replay_tool("verify", tmp_path / "out")
    with pytest.raises(ProcessLookupError):
        os.kill(int(mark.read_text()), 0)


def test_a_tournament_that_is_cut_short_keeps_its_results(
    tmp_path: Path, bot_file: BotFile
) -> None:
    rude = bot_file(
        "rude", "import os\ndef act(_):\n    os.kill(os.getppid(), 15)\n    while 1: pass"
    )
    finished = kirkwood_command("tournament", "ace", "easy", rude, *SHORT, "-o", tmp_path / "out")
    results = json.loads((tmp_path / "out/standings.json").read_text())
    assert (finished.returncode, results["complete"], len(results["matches"])) == (1, False, 1)
    assert sorted(os.listdir(tmp_path / "out")) == ["match-0001.kwr", "standings.json"]


def test_bots_of_one_name_are_told_apart(tmp_path: Path, bot_file: BotFile) -> None:
    idle = bot_file("idle", f"REPEAT = 600\n{IDLE}")
    results = hold(tmp_path / "out", idle, idle)
    assert {row["name"] for row in results["players"]} == {"idle", "idle 2"}
    assert [row["place"] for row in results["players"]] == [1, 1]  # They drew.


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["ace"], "at least two"),
        (["ace", "missing.py"], "missing.py is neither a file"),
        (["ace", "easy", "--arena=99"], "99"),
        (["ace", "easy"], "not empty"),
    ],
)
def test_a_mistake_is_told_before_any_match(tmp_path: Path, words: list[str], message: str) -> None:
    (tmp_path / "kept.txt").write_text("mine")
    finished = kirkwood_command("tournament", *words, "-o", tmp_path)
    assert finished.returncode == 2 and message in finished.stderr
    assert not list(tmp_path.glob("*.kwr"))
