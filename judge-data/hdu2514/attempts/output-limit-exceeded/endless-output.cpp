// Never notices the end of input, and prints a line on each turn.
#include <cstdio>

int main() {
    for (int k = 1, number; scanf("%d", &number); k++) printf("Case %d: No answer\n", k);
}
