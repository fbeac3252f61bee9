// A freopen behind ONLINE_JUDGE is harmless, and so are notes on stderr.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

const int ROW[8] = {0, 1, 1, 1, 2, 2, 2, 3}, COLUMN[8] = {1, 0, 1, 2, 0, 1, 2, 1};

bool completes(const int *givens, const int *filling) {
    for (int i = 0; i < 8; i++) {
        if (givens[i] != 0 && givens[i] != filling[i]) return false;
        for (int j = 0; j < i; j++) {
            bool touch = abs(ROW[i] - ROW[j]) <= 1 && abs(COLUMN[i] - COLUMN[j]) <= 1;
            if (touch && abs(filling[i] - filling[j]) == 1) return false;
        }
    }
    return true;
}

int main() {
#ifndef ONLINE_JUDGE
    if (!freopen("in.txt", "r", stdin)) return 1;
#endif
    int boards = 0;
    if (scanf("%d", &boards) != 1) return 1;
    for (int k = 1; k <= boards; k++) {
        int givens[8], found[8] = {}, filling[8] = {1, 2, 3, 4, 5, 6, 7, 8}, count = 0;
        for (int &given : givens)
            if (scanf("%d", &given) != 1) return 1;
        do {
            if (completes(givens, filling) && ++count == 1) std::copy(filling, filling + 8, found);
        } while (std::next_permutation(filling, filling + 8));
        fprintf(stderr, "board %d has %d completions\n", k, count);
        printf("Case %d:%s", k, count == 0 ? " No answer" : count > 1 ? " Not unique" : "");
        for (int i = 0; count == 1 && i < 8; i++) printf(" %d", found[i]);
        puts("");
    }
}
