from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from kirkwood import named
from kirkwood.environments import Vector
from kirkwood.parallel import parallel_env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "options"),
    [("Campaign", {"level": 6}), ("Versus", {}), ("Field", {"asteroids": 20, "repeat": 4})],
)
def test_each_environment_passes_check_env(name: str, options: dict[str, Any]) -> None:
    with gymnasium.make(f"kirkwood/{name}-v0", **options) as env:
        check_env(env.unwrapped)


@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_pictures_are_refused_as_stable_baselines3_expects() -> None:
    with pytest.raises(TypeError, match="nothing is rendered"):
        gymnasium.make("kirkwood/Field-v0", render_mode="rgb_array")


def test_versus_has_a_rival_unless_it_is_given_its_players() -> None:
    for options, rivals in (({}, 1), ({"players": [("a", None), ("b", "ace"), ("c", "ace")]}, 2)):
        observation, _ = gymnasium.make("kirkwood/Versus-v0", **options).reset(seed=1)
        assert named(observation)["ships"]["rival"].sum() == rivals


def test_the_native_vector_acts_as_gymnasiums_own() -> None:
    options = {"num_envs": 3, "asteroids": 200, "repeat": 5, "max_episode_steps": 40}
    native = gymnasium.make_vec("kirkwood/Field-v0", **options)
    usual = gymnasium.make_vec("kirkwood/Field-v0", vectorization_mode="sync", **options)
    assert isinstance(native, Vector)
    assert native.metadata["autoreset_mode"] == usual.metadata["autoreset_mode"]
    assert data_equivalence(native.reset(seed=5)[0], usual.reset(seed=5)[0], exact=True)
    native.action_space.seed(1)
    ends = 0
    for _ in range(130):
        actions = native.action_space.sample()
        *ours, our_infos = native.step(actions)
        *theirs, their_infos = usual.step(actions)
        assert all(np.array_equal(a, b) for a, b in zip(ours, theirs, strict=True))
        assert np.array_equal(our_infos["score"], their_infos["score"])
        ends += ours[3].sum()
    assert ends == 9


def test_a_vector_resets_only_the_masked_worlds() -> None:
    envs = Vector(2, mode="field", asteroids=20)
    start, _ = envs.reset(seed=1)
    moved = envs.step(np.ones((2, 10), np.float32))[0]
    mixed, _ = envs.reset(seed=1, options={"reset_mask": np.array([False, True])})
    assert (mixed[0] == moved[0]).all() and (mixed[1] == start[1]).all()
    assert (moved != start).any()


def test_parallel_agents_play_a_round_to_its_end() -> None:
    env = parallel_env(seats=3, time_limit=20, repeat=10)
    observations, infos = env.reset(seed=1)
    assert env.agents == list(observations) == list(infos) == ["seat_0", "seat_1", "seat_2"]
    with pytest.raises(ValueError, match="an action for each"):
        env.step({"seat_0": env.action_space("seat_0").sample()})
    while env.agents:
        actions = {agent: env.action_space(agent).sample() for agent in env.agents}
        observations, _, terminated, truncated, infos = env.step(actions)
        assert all(observations[each] in env.observation_space(each) for each in actions)
    assert all(terminated.values()) and not any(truncated.values())
    with pytest.raises(ValueError, match="call reset"):
        env.step({})
