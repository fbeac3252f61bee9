from random import randint

n = randint(2, 200000)
print(n)
print(*[randint(1, 1000) for _ in range(n)])
