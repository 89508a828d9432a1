"""What a hobbyist would run instead of Hustings: the model of simulate.js in vectorised NumPy.

Usage: python simulate.py [SIMS]. Prints {"sims", "seconds", "mean_seats"}.
"""

import json
import sys
import time

import numpy as np
from numpy.typing import NDArray

SEATS, REGIONS, FACTORS, BLOCK = 632, 11, 4, 500
# Each party's usual share, and the part of the seats that it contests, much as in Great Britain.
SHARES = [0.25, 0.35, 0.12, 0.15, 0.07, 0.3, 0.15, 0.04]
STANDS = [1, 1, 1, 0.96, 0.98, 0.09, 0.05, 0.85]

random = np.random.Generator(np.random.SFC64(20_240_704))


def normal(scale: float, *shape: int) -> NDArray[np.float32]:
    draws = random.standard_normal(shape, dtype=np.float32)
    draws *= scale
    return draws


def main(sims: int) -> None:
    # A party's errors in all its seats are one product: seats by layers, times layers by simulations.
    region = np.eye(REGIONS, dtype=np.float32)[np.arange(SEATS) % REGIONS]
    layers = np.hstack(
        [np.full((SEATS, 1), 0.025, np.float32), 0.012 * region, normal(0.008, SEATS, FACTORS)]
    )
    contested = [np.flatnonzero(random.random(SEATS) < part) for part in STANDS]
    means = [
        np.minimum(0.7, share * np.exp(normal(0.45, len(seats), 1)))
        for share, seats in zip(SHARES, contested, strict=True)
    ]
    wins = np.zeros((SEATS, len(SHARES)), dtype=np.int64)

    start = time.perf_counter()
    for done in range(0, sims, BLOCK):
        size = min(BLOCK, sims - done)
        most = np.full((SEATS, size), -1, np.float32)
        winner = np.zeros((SEATS, size), np.uint8)
        for party, (seats, mean) in enumerate(zip(contested, means, strict=True)):
            share = normal(0.035, len(seats), size)
            share += layers[seats] @ normal(1, layers.shape[1], size)
            share *= 2 * np.sqrt(mean * (1 - mean))
            share += mean
            best = most[seats]
            winner[seats] = np.maximum(winner[seats], (share > best) * np.uint8(party))
            most[seats] = np.maximum(best, share)
        for party in range(len(SHARES)):
            wins[:, party] += np.count_nonzero(winner == party, axis=1)
    seconds = time.perf_counter() - start
    print(json.dumps({"sims": sims, "seconds": seconds, "mean_seats": (wins.sum(0) / sims).round().tolist()}))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50_000)
