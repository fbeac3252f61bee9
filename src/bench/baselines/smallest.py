# The program smallest.cpp, in Python.
input()
print(sorted(map(int, input().split()))[0])
