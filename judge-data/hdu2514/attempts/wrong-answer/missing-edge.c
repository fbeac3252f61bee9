// Edge GH is left out of the lists of neighbours.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *adjacent[8] = {"BCD", "ACEF", "ABDEFG", "ACFG", "BCFH", "BCDEGH", "CDF", "EF"};
int a[8], used[9], answer[8], count;

int fits(int i, int v) {
    for (const char *p = adjacent[i]; *p; p++)
        if (a[*p - 'A'] && abs(a[*p - 'A'] - v) == 1) return 0;
    return 1;
}

void dfs(int i) {
    if (i == 8) {
        count++;
        memcpy(answer, a, sizeof a);
    } else if (a[i]) {
        if (fits(i, a[i])) dfs(i + 1);
    } else {
        for (int v = 1; v <= 8; v++) {
            if (used[v] || !fits(i, v)) continue;
            a[i] = v, used[v] = 1;
            dfs(i + 1);
            a[i] = 0, used[v] = 0;
        }
    }
}

int main(void) {
    int t;
    scanf("%d", &t);
    for (int k = 1; k <= t; k++) {
        int repeat = 0;
        memset(used, 0, sizeof used);
        for (int i = 0; i < 8; i++) {
            scanf("%d", &a[i]);
            if (a[i] && used[a[i]]) repeat = 1;
            used[a[i]] = 1;
        }
        count = 0;
        if (!repeat) dfs(0);
        printf("Case %d:", k);
        if (count == 0) printf(" No answer");
        else if (count > 1) printf(" Not unique");
        else for (int i = 0; i < 8; i++) printf(" %d", answer[i]);
        printf("\n");
    }
}
