# Python earns AC under 32 MiB: find the fillings once, then filter them for each board.
from __future__ import annotations

import sys
from itertools import permutations

EDGES: list[tuple[int, int]] = [
    (ord(a) - ord("A"), ord(b) - ord("A"))
    for a, b in "AB AC AD BC BE BF CD CE CF CG DF DG EF EH FG FH GH".split()
]
fillings: list[tuple[int, ...]] = [
    p for p in permutations(range(1, 9)) if all(abs(p[a] - p[b]) != 1 for a, b in EDGES)
]
boards, *numbers = map(int, sys.stdin.read().split())
for case in range(boards):
    givens = numbers[8 * case : 8 * case + 8]
    found = [f for f in fillings if all(g in (0, n) for g, n in zip(givens, f))]
    if len(found) == 1:
        print(f"Case {case + 1}:", *found[0])
    else:
        print(f"Case {case + 1}:", "Not unique" if found else "No answer")
