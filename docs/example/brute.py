from itertools import combinations

input()
numbers = map(int, input().split())
print(min(abs(a - b) for a, b in combinations(numbers, 2)))
