/* Adds two numbers, after 0.2 s of work. */
#include <stdio.h>
#include <time.h>

int main(void) {
    int a, b;
    volatile int steps;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    while (clock() < CLOCKS_PER_SEC / 5)
        for (steps = 0; steps < 100000;) steps = steps + 1;
    printf("%d\n", a + b);
    return 0;
}
