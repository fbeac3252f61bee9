# Records, replays or leans what a generator draws from `random`. Each chosen draw lies in its
# range, so the generator prints only what it could have printed.
# `judging/stress/generator/recording.rs` describes the files and the variables.

import os
import sys

# A file of the user's, such as array.py, must not stand in for a module that is imported here.
whole_path: list = sys.path[:]
users_path: list = ["", *map(os.path.abspath, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
sys.path[:] = [folder for folder in whole_path if folder not in users_path]
import atexit
import random
import zlib
from array import array

sys.path[:] = whole_path

MOST_DRAWS: int = 200_000
# Past the given draws come zeros, on which a loop that retries may spin for ever.
MOST_ZEROS: int = 2_000
MOST_REMEMBERED: int = 20_000
MOST_SEEDINGS: int = 64
WORD: int = 2**64
STEPS: int = 2**53
# A real fraction is never 0, and `ceil(random() * 100)` relies on that.
LEAST_STEP: int = 2**33
WIDEST_NARROW_RANGE: int = 10_000_000
ANY, BOTTOM, MIDDLE, TOP, ENDS = range(5)
FOLDER: str = os.getcwd()
SEED: str = os.environ["JUDGE_SEED"]
RESEED: str = os.environ.get("JUDGE_RESEED") or "k"

Random = random.Random
real_bits, real_fraction, real_seed = Random.getrandbits, Random.random, Random.seed
is_replay: bool = os.path.exists(".replay")
is_leaned: bool = os.path.exists(".lean")
given = array("Q")
used = array("Q")
seedings = array("Q")
seeding_count: int = 0
first_seeding_by_value: dict = {}
# Equal seeds give equal draws, and the real bits tell which sources are in the same state.
chosen_by_state: dict = {}
leaned_count: int = 0
if is_replay or is_leaned:
    with open(".replay" if is_replay else ".lean", "rb") as given_file:
        given.frombytes(given_file.read())
if is_leaned:
    # `judging/stress/generator/lean.rs` says what these mean.
    WIDTH, PATIENCE, NARROW, WIDE, LEADING_COUNT = given[:5]
    LEADING: list = given[5::2].tolist()


def record(value: int, bound: int) -> int:
    """A value below a larger bound is kept as several raw words, the lowest first."""
    if bound >= WORD:
        for shift in range(0, (bound - 1).bit_length(), 64):
            record((value >> shift) % WORD, 0)
    elif len(used) < 2 * MOST_DRAWS:
        used.append(value)
        used.append(bound)
    return value


def replay(source: Random, bound: int) -> int:
    index = len(used) // 2
    if index > len(given) + MOST_ZEROS or index >= MOST_DRAWS:
        os._exit(1)
    words = given[index : index + ((bound - 1).bit_length() + 63) // 64]
    value = int.from_bytes(words.tobytes(), sys.byteorder) % bound
    return record(chosen_by_state.setdefault((real_bits(source, 64), bound), value), bound)


def lean(source: Random, bound: int) -> int:
    global leaned_count
    index = leaned_count
    leaned_count = index + 1
    noise = real_bits(source, 64 + bound.bit_length())
    place = LEADING[index] if index < LEADING_COUNT else NARROW if bound <= WIDEST_NARROW_RANGE else WIDE
    if place == ANY:
        value = noise % bound
    else:
        width = WIDTH if index <= PATIENCE else WIDTH + index - PATIENCE
        width = width if width < bound else bound
        value = (noise >> 1) % width
        if place == MIDDLE:
            value += (bound - width) // 2
        elif place == TOP or (place == ENDS and noise & 1):
            value = bound - 1 - value
    # A large run makes a million draws, so the later ones do only what they must.
    if index < MOST_REMEMBERED:
        value = chosen_by_state.setdefault(noise ^ bound, value)
    elif seeding_count > 2:
        value = chosen_by_state.get(noise ^ bound, value)
    return record(value, bound) if index < MOST_DRAWS else value


choose = replay if is_replay else lean if is_leaned else None


def below(self: Random, bound: int) -> int:
    if bound <= 0:
        return 0
    if choose:
        return choose(self, bound)
    value = bound
    while value >= bound:  # As `random` does it, so that a seed gives what it gives elsewhere.
        value = real_bits(self, bound.bit_length())
    return record(value, bound)


def bits(self: Random, size: int) -> int:
    return choose(self, 2**size) if choose else record(real_bits(self, size), 2**size)


def fraction(self: Random) -> float:
    bound = STEPS - LEAST_STEP
    if choose:
        return (choose(self, bound) + LEAST_STEP) / STEPS
    value = real_fraction(self)
    record(max(int(value * STEPS) - LEAST_STEP, 0), bound)
    return value


def seed(self: Random, a: object = None, version: int = 2) -> None:
    global seeding_count
    index = seeding_count
    seeding_count += 1
    text = repr(a).encode()
    if index < MOST_SEEDINGS:
        seedings.append(zlib.crc32(text))
    if a is None:
        a = f"{SEED} {index}"
    elif RESEED[min(index, len(RESEED) - 1)] == "r":
        a = f"{SEED} {first_seeding_by_value.setdefault(text, index)}"
    real_seed(self, a, version)


def report() -> None:
    for name, numbers in [(".draws", used)] + [(".seedings", seedings)] * (RESEED == "?"):
        with open(os.path.join(FOLDER, name), "wb") as file:
            file.write(numbers.tobytes())


Random._randbelow, Random.getrandbits, Random.random, Random.seed = below, bits, fraction, seed
random.SystemRandom = Random
shared = random._inst
random.getrandbits, random.random, random.seed = shared.getrandbits, shared.random, shared.seed
shared.seed()
atexit.register(report)

