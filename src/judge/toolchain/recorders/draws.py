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
# A real fraction hardly ever comes this close to 0 or 1, and `ceil(random() * 100)` and
# `int(97 + random() * 26)` rely on that.
MARGIN: int = 2**33
# `judging/stress/lean.rs` says what the styles and the fields of a rule mean.
PLAIN, BOTTOM, MIDDLE, TOP, ENDS, ANY_MAGNITUDE, FEW, RISING = range(8)
RULE_FIELDS: int = 6
NO_TOP: int = WORD - 1
# A place is told apart by so many of its callers in the generator.
MOST_CALLERS: int = 4
# The frames of those callers, and of a few functions of `random`, make up a key below this.
KEY_BASE: int = 4099
KEY_LIMIT: int = KEY_BASE ** (MOST_CALLERS + 4)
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
    DRAW_LIMIT: int = given[0]
    # The rule for the place 0 serves all that have none of their own.
    RULES: dict = {given[at]: tuple(given[at + 1 : at + RULE_FIELDS]) for at in range(1, len(given), RULE_FIELDS)}
# Each place has a list: the number of its draws so far, its first bound, and its rule.
places_by_id: dict = {}
places_by_key: dict = {}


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


def place_id(frame: object) -> int:
    """Names a place by where its callers stand in the source. This is slow, so it is asked once for each key."""
    callers: list = []
    while frame and len(callers) < MOST_CALLERS:
        code = frame.f_code
        if code.co_filename not in (random.__file__, "<string>"):
            # From Python 3.11 on, a call may move to another instruction once it has been made often.
            has_columns = hasattr(code, "co_positions")
            where = list(code.co_positions())[frame.f_lasti // 2] if has_columns else (frame.f_lineno, frame.f_lasti)
            callers.append((code.co_name, where))
        frame = frame.f_back
    return zlib.crc32(repr(callers).encode()) + 1


def place_of_draw(bound: int) -> list:
    innermost = frame = sys._getframe(3)
    key = 1
    while frame and key < KEY_LIMIT:
        key = key * KEY_BASE + frame.f_lasti
        frame = frame.f_back
    if key not in places_by_key:
        name = place_id(innermost)
        places_by_key[key] = places_by_id.setdefault(name, [0, min(bound, NO_TOP), RULES.get(name, RULES[0])])
    return places_by_key[key]


def leaned_value(rule: tuple, count: int, noise: int, bound: int) -> int:
    """`count` draws have come from this place before."""
    style, width, top, leaned_draws, patience = rule
    if style == PLAIN or count >= leaned_draws:
        return noise % bound
    if count > patience:
        width += count - patience
    span = bound if top >= bound or top == NO_TOP else top + 1
    offset = (noise >> 1) % (width if width < span else span)
    if style == TOP or (style == ENDS and noise & 1):
        return span - 1 - offset
    if style == MIDDLE:
        return max(span - width, 0) // 2 + offset
    if style == ANY_MAGNITUDE:
        bits = (noise >> 32) % ((bound - 1).bit_length() + 1)
        return bits and (noise % (1 << bits) | 1 << (bits - 1)) % bound
    if style == FEW:
        return pow(int(SEED) + 2 + noise % width, 17, 2**127 - 1) % bound
    return count % bound if style == RISING else offset


def lean(source: Random, bound: int) -> int:
    global leaned_count
    index = leaned_count
    leaned_count = index + 1
    if index >= DRAW_LIMIT:
        open(os.path.join(FOLDER, ".cut"), "w").close()
        os._exit(0)
    # The range must not change how much is taken, or one place's rule would change all later draws.
    noise = real_bits(source, 96 if bound < WORD else 64 + bound.bit_length())
    place = place_of_draw(bound)
    value = leaned_value(place[2], place[0], noise, bound)
    place[0] += 1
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
    bound = STEPS - 2 * MARGIN
    if choose:
        return (choose(self, bound) + MARGIN) / STEPS
    value = real_fraction(self)
    record(min(max(int(value * STEPS) - MARGIN, 0), bound - 1), bound)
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


class SystemRandom(Random):
    """NumPy seeds itself from these bits. They follow the judge's seed, but are no draw that could be leaned."""

    getrandbits = real_bits
    _randbelow = below


def report() -> None:
    places = array("Q", [number for name, place in places_by_id.items() for number in (name, place[0], place[1])])
    for name, numbers in [(".draws", used)] + [(".places", places)] * is_leaned + [(".seedings", seedings)] * (RESEED == "?"):
        with open(os.path.join(FOLDER, name), "wb") as file:
            file.write(numbers.tobytes())


Random._randbelow, Random.getrandbits, Random.random, Random.seed = below, bits, fraction, seed
random.SystemRandom = SystemRandom
shared = random._inst
random.getrandbits, random.random, random.seed = shared.getrandbits, shared.random, shared.seed
shared.seed()
atexit.register(report)

