// Marks the two missing corners with 0, which is consecutive with 1.
#include <stdio.h>
#include <stdlib.h>

int grid[5][6], used[10], count;

int fits(int r, int c, int d) {
    for (int i = 0; i < 9; i++)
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
        grid[r][c] = -9, used[d] = 0;
    }
}

int main(void) {
    for (int i = 0; i < 30; i++) grid[i / 6][i % 6] = -9;
    grid[1][1] = grid[3][4] = 0;
    dfs(1);
    printf("%d\n", count);
}
