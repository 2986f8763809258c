"""Prints the microseconds that each of Python's calls takes, with 20 asteroids and with 5,000."""

import timeit
from collections.abc import Callable

import gymnasium
import numpy as np

import kirkwood
from kirkwood.parallel import ParallelEnv

WORLDS = 256


def calls(asteroids: int) -> dict[str, Callable[[], object]]:
    ticks = 10**7
    one = kirkwood.Batch(1, mode="field", asteroids=asteroids, max_ticks=ticks)
    many = kirkwood.Batch(WORLDS, mode="field", asteroids=asteroids, max_ticks=ticks)
    env = gymnasium.make("kirkwood/Field-v0", asteroids=asteroids, max_ticks=ticks)
    vector = gymnasium.make_vec("kirkwood/Field-v0", WORLDS, asteroids=asteroids, max_ticks=ticks)
    parallel = ParallelEnv(mode="field", asteroids=asteroids, max_ticks=ticks)
    for each in (one, many, env, vector, parallel):
        each.reset(seed=1)
    state = one.save(0)
    actions = np.zeros(many.action_shape, np.float32)
    first, by_world, action = actions[:1], actions[:, 0], actions[0, 0]
    by_agent = dict.fromkeys(parallel.agents, action)
    return {
        "Batch(1)": lambda: kirkwood.Batch(1, mode="field", asteroids=asteroids),
        "reset": lambda: one.reset(1),
        "save": lambda: one.save(0),
        "restore": lambda: one.restore(0, state),
        "step": lambda: one.step(first),
        "Gymnasium's step": lambda: env.step(action),
        "PettingZoo's step, of two seats": lambda: parallel.step(by_agent),
        "step, of 256 worlds": lambda: many.step(actions),
        "Gymnasium's vector step, of 256": lambda: vector.step(by_world),
    }


def microseconds(call: Callable[[], object]) -> float:
    count, seconds = timeit.Timer(call).autorange()
    return 1e6 * seconds / count


small, large = calls(20), calls(5000)
for name in small:
    print(name, microseconds(small[name]), microseconds(large[name]), sep="\t")
