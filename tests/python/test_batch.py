import gc
import multiprocessing
import re
import threading
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import EXAMPLE_BOT, ROOT, players_in, replay_tool

import kirkwood
from kirkwood import Batch, Floats, KirkwoodError
from kirkwood.bot_file import load_bot


def random_actions(batch: Batch, steps: int) -> Floats:
    return np.random.default_rng(1).uniform(-1, 1, (steps, *batch.action_shape)).astype(np.float32)


def future_of(batch: Batch, steps: int = 300) -> bytes:
    return b"".join(batch.step(each)[0].tobytes() for each in random_actions(batch, steps))


def play_out(batch: Batch, seed: int) -> dict[str, float]:
    """Flies the docs' bot through an episode, and returns the sum of each reward part."""
    bot, sums = load_bot(EXAMPLE_BOT), dict.fromkeys(["reward", *kirkwood.REWARD_PARTS], 0.0)
    batch.reset(seed)
    while not (batch.terminated[0] or batch.truncated[0]):
        batch.step([[bot.act(batch.observations[0, 0])]])
        for name, part in {"reward": batch.rewards, **batch.reward_parts}.items():
            sums[name] += float(part[0, 0])
    return sums


def test_the_arrays_are_the_librarys_own_and_outlive_the_batch() -> None:
    batch = Batch(3, seats=2, bots=1)
    first = batch.reset(seed=1)
    before = first.copy()
    observations, rewards, terminated, _ = batch.step(random_actions(batch, 1)[0])
    assert observations is first and not observations.flags.owndata
    assert (observations.shape, observations.dtype) == ((3, 2, kirkwood.OBSERVATION_SIZE), "f4")
    assert (rewards.shape, terminated.shape) == ((3, 2), (3,))
    last = observations.copy()
    assert (last != before).any()
    del batch
    gc.collect()
    Batch(3, seats=2, bots=1).reset(seed=2)
    assert (observations == last).all()


def test_a_step_lets_other_threads_run() -> None:
    batch = Batch(64, mode="field", asteroids=1000, repeat=100)
    batch.reset(seed=1)
    stepping = threading.Thread(target=batch.step, args=[random_actions(batch, 1)[0]])
    stepping.start()
    saw_it_half_done = False
    while stepping.is_alive():
        saw_it_half_done |= batch.ticks.tolist()[::63] == [101, 1]
    assert saw_it_half_done


def test_a_world_depends_only_on_its_seed_and_actions() -> None:
    one, three = Batch(4, bots=2), Batch(4, bots=2, threads=3)
    one.reset(seed=7), three.reset(seed=7)
    assert future_of(one) == future_of(three)
    assert one.seeds.tolist() == [7, 8, 9, 10]
    assert (Batch(1, bots=2).reset(seed=9)[0] == one.reset(seed=7)[2]).all()


def test_a_saved_state_gives_the_same_future_in_another_batch() -> None:
    first, second = Batch(bots=3, delay=2), Batch(bots=3, delay=2)
    first.reset(seed=1)
    future_of(first)
    second.restore(0, bytearray(first.save(0)))
    assert (second.observations == first.observations).all()
    assert future_of(second) == future_of(first)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda batch: batch.step(np.zeros((2, 10))), r"shape \(2, 1, 10\), not \(2, 10\)"),
        (lambda batch: batch.step([[[1] * 10], [[np.nan] * 10]]), "seat 0 of world 1 has a NaN"),
        (lambda batch: batch.step(np.full((2, 1, 10), np.inf)), "an infinity"),
        (lambda batch: batch.restore(0, b""), "not a saved state"),
        (lambda batch: batch.restore(0, batch.save(1)[:-9]), "damaged or cut short"),
        (lambda batch: batch.restore(2, batch.save(1)), "there is no world 2"),
        (lambda batch: batch.save(-1), "world cannot be -1"),
        (lambda batch: batch.reset(2**64), "seed cannot be"),
        (lambda batch: batch.replay_path(0), "recorded nothing"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake: Any, message: str) -> None:
    batch = Batch(2, bots=1)
    before = batch.reset(seed=1).copy(), batch.save(0), batch.save(1)
    with pytest.raises(ValueError, match=message):
        mistake(batch)
    assert (batch.observations == before[0]).all()
    assert (batch.save(0), batch.save(1)) == before[1:]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"worlds": 0}, "worlds must be from 1"),
        ({"worlds": 2**32 + 1}, "worlds cannot be"),
        ({"mode": "race"}, "mode must be"),
        ({"level": "missing.toml"}, "missing.toml"),
        ({"mode": "campaign", "level": "1,2"}, "one level"),
        ({"asteroids": 20}, "only for the mode field"),
        ({"bots": 128}, "together must be from 1 to 128"),
        ({"bots": 1, "skill": "great"}, "skill must be"),
        ({"reward_weights": {"fun": 1}}, "none of the parts"),
        ({"reward_weights": {"hits": float("nan")}}, "finite"),
        ({"record_dir": "/dev/null/replays"}, "/dev/null/replays"),
    ],
)
def test_a_wrong_option_is_named(options: dict[str, Any], message: str) -> None:
    with pytest.raises(KirkwoodError, match=message):
        Batch(**options)


def test_an_option_without_effect_is_told() -> None:
    with pytest.warns(UserWarning, match="skill has no effect without bots"):
        Batch(skill="ace")


def test_a_batch_works_only_between_its_reset_and_its_close() -> None:
    with Batch() as batch, pytest.raises(KirkwoodError, match="must be reset first"):
        future_of(batch)
    with pytest.raises(KirkwoodError, match="closed"):
        batch.reset()


def test_worlds_that_share_a_state_go_on_to_different_episodes() -> None:
    batch = Batch(3, mode="field", asteroids=20)
    batch.reset(seed=1)
    for world in (1, 2):
        batch.restore(world, batch.save(0))
    batch.reset()
    assert len(set(batch.seeds.tolist())) == 3


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_leaves_its_parents_batch_alone(tmp_path: Path) -> None:
    batch = Batch(4, mode="field", asteroids=20, threads=4, record_dir=tmp_path)
    batch.reset(seed=1)

    def in_child() -> None:
        with pytest.raises(KirkwoodError, match="parent process"):
            future_of(batch)
        batch.close()

    child = multiprocessing.get_context("fork").Process(target=in_child, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
    future_of(batch)
    batch.close()
    assert [file["ticks_verified"] for file in replay_tool("verify", tmp_path)["files"]] == [
        301
    ] * 4


def test_the_largest_line_up_plays() -> None:
    batch = Batch(seats=64, bots=64)
    batch.reset(seed=1)
    future_of(batch, 170)
    assert kirkwood.named(batch.observations)["ship"]["flying"].all()


def test_the_docs_bot_clears_a_level_and_its_replay_verifies(tmp_path: Path) -> None:
    with Batch(mode="campaign", level=1, repeat=2, record_dir=tmp_path / "new") as batch:
        sums = play_out(batch, seed=1)
        replay = batch.replay_path(0)
    assert batch.terminated[0] and sums["outcome"] == 1
    assert sum(sums[name] for name in sums if name.endswith("_points")) == batch.scores[0, 0] > 0
    replay_tool("verify", replay)
    assert players_in(replay)["Agent 1"]["score"] == batch.scores[0, 0]


def test_the_docs_show_that_bot_whole() -> None:
    assert len(EXAMPLE_BOT.read_text().splitlines()) == 10
    assert EXAMPLE_BOT.read_text() in (ROOT / "docs/bots.md").read_text()


def test_the_reward_is_the_weighted_sum_of_its_parts() -> None:
    weights = dict.fromkeys(kirkwood.REWARD_PARTS, 0) | {"hits": 2, "damage": -3}
    batch = Batch(bots=2, skill="ace", time_limit=40, repeat=3, reward_weights=weights)
    sums = play_out(batch, seed=1)
    assert sums["hits"] > 0 and sums["damage"] > 0 and sums["deaths"] > 0
    assert sums["reward"] == pytest.approx(2 * sums["hits"] - 3 * sums["damage"], abs=1e-3)
    assert sums["outcome"] == (1 if batch.winners[0] == 0 else -1)


def test_a_restored_episode_has_a_replay_of_its_own(tmp_path: Path) -> None:
    with Batch(bots=1, record_dir=tmp_path) as batch:
        batch.reset(seed=3)
        future_of(batch, 100)
        batch.restore(0, batch.save(0))
        future_of(batch, 100)
    replays = sorted(tmp_path.glob("*.kwr"))
    assert [each.name for each in replays] == ["world-0-seed-3-run-2.kwr", "world-0-seed-3.kwr"]
    replay_tool("verify", *replays)


def test_a_level_file_plays_as_its_built_in_twin() -> None:
    file = ROOT / "sim/levels/campaign/01-first-light.toml"
    by_file, by_number = (Batch(mode="campaign", level=each) for each in (file, 1))
    by_file.reset(seed=1), by_number.reset(seed=1)
    assert future_of(by_file) == future_of(by_number)


def test_the_named_layout_is_that_of_the_c_header() -> None:
    header = re.sub(r"/\*.*?\*/", "", (ROOT / "client/env/kirkwood/env.h").read_text(), flags=re.S)
    structs = dict(re.findall(r"typedef struct (\w+) \{(.*?)\}", header, flags=re.S))

    def fields_of(struct: str) -> list[Any]:
        fields: list[Any] = []
        for kind, names in re.findall(r"(\w+) ([^;]+);", structs[struct]):
            for name, count in re.findall(r"(\w+)(?:\[(\d+)\])?", names):
                entry = (name, "f4" if kind == "float" else fields_of(kind), int(count or 0) or ())
                fields += entry[1] if name == "body" else [entry]
        return fields

    assert np.dtype(fields_of("KirkwoodObservation")) == kirkwood.OBSERVATION
    assert np.dtype(fields_of("KirkwoodRewardParts")).names == kirkwood.REWARD_PARTS
    assert np.dtype(fields_of("KirkwoodAction")).itemsize == 4 * kirkwood.ACTION_SIZE
    assert f"KIRKWOOD_LAYOUT_VERSION {kirkwood.LAYOUT_VERSION}\n" in header
