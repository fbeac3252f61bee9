"""Runs a generator, and records or replays what it draws from `random`.

Arguments: the generator and its seed. Stdin is empty, or the word "replay" and the draws to use.
The draws that were used are left in the file "draws", in the current folder.
Each draw is brought into its range, so the generator prints only what it could have printed.
"""

import atexit
import os
import random
import sys
import time
from itertools import count

MOST_DRAWS: int = 200_000
# Past the given draws come zeros, on which a loop that retries may spin for ever.
MOST_ZEROS: int = 2_000
WORD: int = 2**64
DRAWS_FILE: str = os.path.abspath("draws")

Random = random.Random
real_bits, real_fraction, real_seed = Random.getrandbits, Random.random, Random.seed
words: list = sys.stdin.read().split()
given: list = [int(word) for word in words[1:]]
used: list = []
fresh_seeds = count()


def record(value: int, bound: int) -> int:
    """A value below a large bound is kept as several words, the lowest first."""
    for shift in range(0, (bound - 1).bit_length() or 1, 64):
        if len(used) <= MOST_DRAWS:
            used.append((value >> shift) % WORD)
    return value


def replay(bound: int) -> int:
    if len(used) > len(given) + MOST_ZEROS or len(used) > MOST_DRAWS:
        os._exit(1)
    size = ((bound - 1).bit_length() + 63) // 64 or 1
    parts = given[len(used) : len(used) + size]
    return record(sum(part * WORD**place for place, part in enumerate(parts)) % bound, bound)


def below(self: Random, bound: int) -> int:
    if bound <= 0:
        return 0
    if words:
        return replay(bound)
    value = bound
    while value >= bound:  # As `random` does it, so that a seed gives what it gives elsewhere.
        value = real_bits(self, bound.bit_length())
    return record(value, bound)


def bits(self: Random, size: int) -> int:
    return replay(2**size) if words else record(real_bits(self, size), 2**size)


def fraction(self: Random) -> float:
    steps = 2**53
    return (replay(steps) if words else record(int(real_fraction(self) * steps), steps)) / steps


def seed(self: Random, a: object = None, version: int = 2) -> None:
    """What the system or the clock would seed is seeded from the argument, and so repeats."""
    is_clock = isinstance(a, (int, float)) and any(
        (time.time() - 60) * scale < a <= time.time() * scale + 1 for scale in (1, 1e3, 1e6, 1e9)
    )
    real_seed(self, f"{argument} {next(fresh_seeds)}" if a is None or is_clock else a, version)


def report() -> None:
    if len(used) <= MOST_DRAWS:
        with open(DRAWS_FILE, "w") as file:
            file.write(" ".join(map(str, used)))


sys.argv = sys.argv[1:]
argument: str = sys.argv[1]
Random._randbelow, Random.getrandbits, Random.random, Random.seed = below, bits, fraction, seed
random.SystemRandom = Random
shared = random._inst
random.getrandbits, random.random, random.seed = shared.getrandbits, shared.random, shared.seed
shared.seed()
atexit.register(report)
with open(sys.argv[0], "rb") as source:
    code = compile(source.read(), sys.argv[0], "exec")
generator = type(sys)("__main__")
generator.__file__ = sys.argv[0]
recorder, sys.modules["__main__"] = sys.modules["__main__"], generator
exec(code, vars(generator))
