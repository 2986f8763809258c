"""Trains a pilot with PPO to shoot asteroids, and compares it with a random one.

It leaves the model, a bot that flies it, the learning curve and some replays in its folder.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from gymnasium.spaces import Box
from matplotlib.figure import Figure
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnv

import kirkwood
from kirkwood import Floats

GAME: dict[str, Any] = {"mode": "field", "asteroids": 20, "repeat": 4, "delay": 2}
# An observation starts with the ship, the objective and the nearest asteroids. This is three.
FEATURES = 61
# Training starts from seeds 1 to 128, and goes on with ones that are drawn from all 64 bits.
UNSEEN_SEED = 1_000_000

BOT = f"""from pathlib import Path

from stable_baselines3 import PPO

REPEAT = {GAME["repeat"]}
model = PPO.load(Path(__file__).with_name("model.zip"), device="cpu")


def act(observation):
    return model.predict(observation[:{FEATURES}], deterministic=True)[0]
"""


class Worlds(VecEnv):
    """A batch as Stable-Baselines3 wants it: a world is reset in the same step as it ends."""

    def __init__(self, worlds: int) -> None:
        self.batch = kirkwood.Batch(worlds, **GAME)
        self.scores: list[int] = []  # Of each episode that has ended.
        super().__init__(worlds, Box(-9, 9, (FEATURES,)), Box(-1, 1, (kirkwood.ACTION_SIZE,)))

    def seen(self) -> Floats:
        return self.batch.observations[:, 0, :FEATURES].copy()

    def reset(self) -> Floats:
        self.batch.reset(seed=1)
        return self.seen()

    def step_async(self, actions: Floats) -> None:
        self.batch.step(actions[:, None])

    def step_wait(self) -> tuple[Floats, Floats, Any, list[dict[str, Any]]]:
        rewards, truncated = self.batch.rewards[:, 0].copy(), self.batch.truncated.copy()
        ended, last = self.batch.terminated | truncated, self.seen()
        infos: list[dict[str, Any]] = [{}] * self.num_envs
        for i in map(int, np.flatnonzero(ended)):
            infos[i] = {"terminal_observation": last[i], "TimeLimit.truncated": truncated[i]}
            self.scores.append(int(self.batch.scores[i, 0]))
            self.batch.reset_world(i)
        return self.seen(), rewards, ended, infos

    def close(self) -> None:
        self.batch.close()

    # The rest of the interface is for vectors of separate Python objects.
    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.batch, attr_name, None)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise NotImplementedError

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> list[Any]:
        raise NotImplementedError

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs


class Progress(BaseCallback):
    """Notes the mean score of each generation of episodes, and stops when the time is up."""

    def __init__(self, worlds: Worlds, minutes: float) -> None:
        super().__init__()
        self.worlds, self.minutes, self.start = worlds, minutes, time.monotonic()
        self.curve: list[tuple[float, float]] = []

    def elapsed(self) -> float:
        return (time.monotonic() - self.start) / 60

    def _on_step(self) -> bool:
        if len(self.worlds.scores) >= self.worlds.num_envs:
            self.curve.append((self.elapsed(), float(np.mean(self.worlds.scores))))
            self.worlds.scores.clear()
            print("{:5.1f} minutes: score {:.0f}".format(*self.curve[-1]), flush=True)
        return self.elapsed() < self.minutes


def mean_score(policy: Callable[[Floats], Any], worlds: int, replays: Path | None = None) -> float:
    """Over one minute in each of that many worlds."""
    with kirkwood.Batch(worlds, **GAME, record_dir=replays) as batch:
        batch.reset(UNSEEN_SEED)
        while not batch.truncated.all():
            batch.step(policy(batch.observations[:, 0, :FEATURES])[:, None])
        return float(batch.scores.mean())


def plot(curve: list[tuple[float, float]], random_score: float, file: Path) -> None:
    figure = Figure(figsize=(6.4, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*curve, strict=True), label="PPO, while it explores")
    axes.axhline(random_score, color="grey", linestyle="--", label="Random actions")
    axes.set(xlabel="Minutes of training", ylabel="Points in a minute", ylim=(0, None))
    axes.legend()
    figure.savefig(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=3, help="3 by default")
    parser.add_argument("-o", "--output", type=Path, default=Path("training"), help="a new folder")
    args = parser.parse_args()
    if args.output.exists():
        parser.error(f"{args.output} exists, and nothing is overwritten")
    args.output.mkdir(parents=True)

    torch.set_num_threads(1)  # The network is too small to gain from more.
    worlds = Worlds(128)
    progress = Progress(worlds, args.minutes)
    model = PPO(
        "MlpPolicy",
        worlds,
        n_steps=64,
        batch_size=1024,
        n_epochs=4,
        gamma=0.97,
        learning_rate=lambda _: 1e-3 * max(1 - progress.elapsed() / args.minutes, 0.05),
        policy_kwargs={"log_std_init": -0.5},
        seed=1,
        device="cpu",
    )
    model.learn(10**12, progress)
    model.save(args.output / "model.zip", exclude=["learning_rate", "lr_schedule"])
    (args.output / "pilot.py").write_text(BOT)

    def trained(seen: Floats) -> Any:
        return model.predict(seen, deterministic=True)[0]

    random = np.random.default_rng(1)
    chance = mean_score(lambda seen: random.uniform(-1, 1, (len(seen), kirkwood.ACTION_SIZE)), 256)
    score = mean_score(trained, 256)
    mean_score(trained, 3, args.output / "replays")
    plot(progress.curve, chance, args.output / "curve.png")
    print(f"On 256 unseen seeds it scores {score:.0f}, and random actions {chance:.0f}.")
    print(f"That is {score / chance:.1f} times as much, after {model.num_timesteps:,} steps.")


if __name__ == "__main__":
    main()
