# The generator generator.cpp, in Python.
import random

n = random.randint(1, 20)
print(n)
print(*[random.randrange(100) for _ in range(n)])
