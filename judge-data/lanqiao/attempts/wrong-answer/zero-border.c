// Leaves the padding at 0, which is consecutive with 1. Checks the four earlier neighbours.
#include <stdio.h>
#include <stdlib.h>

int grid[5][6], used[10], count;

int fits(int r, int c, int d) {
    for (int i = 0; i < 4; i++)
        if (abs(grid[r - 1 + i / 3][c - 1 + i % 3] - d) == 1) return 0;
    return 1;
}

void dfs(int cell) {
    int r = 1 + cell / 4, c = 1 + cell % 4;
    if (cell == 11) count++;
    for (int d = 0; d < 10; d++) {
        if (used[d] || !fits(r, c, d)) continue;
        grid[r][c] = d, used[d] = 1;
        dfs(cell + 1);
        grid[r][c] = 0, used[d] = 0;
    }
}

int main(void) {
    dfs(1);
    printf("%d\n", count);
}
