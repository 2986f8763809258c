"""Prints how many steps a second Python gets from the scene of env_bench.cpp."""

import time

import numpy as np

import kirkwood

WORLDS = 256
EPISODE = 3600

batch = kirkwood.Batch(WORLDS, mode="field", asteroids=20)
series = list(np.random.default_rng(1).uniform(-1, 1, (16, *batch.action_shape)).astype(np.float32))
batch.reset(seed=1)
start = time.perf_counter()
for step in range(EPISODE):
    batch.step(series[step % len(series)])
print(WORLDS * EPISODE / (time.perf_counter() - start))
