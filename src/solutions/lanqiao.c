/* Lanqiao Cup 2016, "Fill the squares": put 0..9 in the cells, each once, so that consecutive
 * digits never touch, not even at a corner. No input. Output: the number of fillings.
 *
 *        [0][1][2]     Idea: place the digits in order. Where the next one may go depends only
 *     [3][4][5][6]     on which cells are taken and which was taken last, so fillings that
 *     [7][8][9]        agree on those two things can be counted together.
 *
 * Cost: 2^10 sets of cells, times 10 last cells, times 10 next cells. Compiles as C or as C++.
 */
#include <stdio.h>
#include <stdlib.h>

#define CELLS 10
#define ALL ((1 << CELLS) - 1) /* A set of cells has one bit for each. */

/* ways[taken][last]: the fillings of the set `taken` whose highest digit is in cell `last`. */
static long ways[ALL + 1][CELLS];

/* The cells are those of a grid 4 wide, less its first and its last. */
static int touch(int a, int b) {
    return abs((a + 1) / 4 - (b + 1) / 4) <= 1 && abs((a + 1) % 4 - (b + 1) % 4) <= 1;
}

int main(void) {
    long fillings = 0;
    int taken, last, next;
    for (last = 0; last < CELLS; last++) ways[1 << last][last] = 1;
    for (taken = 1; taken < ALL; taken++) {
        for (last = 0; last < CELLS; last++) {
            if (ways[taken][last] == 0) continue;
            for (next = 0; next < CELLS; next++)
                if (!(taken & (1 << next)) && !touch(last, next))
                    ways[taken | (1 << next)][next] += ways[taken][last];
        }
    }
    for (last = 0; last < CELLS; last++) fillings += ways[ALL][last];
    printf("%ld\n", fillings);
    return fflush(stdout) == 0 && !ferror(stdout) ? 0 : 2;
}
