# Checks a guess against earlier circles only, and never checks a given.
EARLIER = [[], [0], [0, 1], [0, 2], [1, 2], [1, 2, 3, 4], [2, 3, 5], [4, 5, 6]]


def completions(board: list[int], i: int = 0) -> list[list[int]]:
    if i == 8:
        return [board]
    if board[i]:
        return completions(board, i + 1)
    fits = [v for v in range(1, 9) if v not in board and all(abs(board[j] - v) != 1 for j in EARLIER[i])]
    return [f for v in fits for f in completions(board[:i] + [v] + board[i + 1 :], i + 1)]


boards, *numbers = map(int, open(0).read().split())
for k in range(boards):
    board = numbers[8 * k : 8 * k + 8]
    givens = [v for v in board if v]
    found = completions(board) if len(givens) == len(set(givens)) else []
    answer = found[0] if len(found) == 1 else ["Not unique" if found else "No answer"]
    print(f"Case {k + 1}:", *answer)
