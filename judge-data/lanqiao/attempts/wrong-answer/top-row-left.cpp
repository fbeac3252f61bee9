// Takes the top row to start in the first column.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

int a[10] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

bool valid() {
    const int row[10] = {0, 0, 0, 1, 1, 1, 1, 2, 2, 2}, col[10] = {0, 1, 2, 0, 1, 2, 3, 0, 1, 2};
    for (int i = 1; i < 10; i++)
        for (int j = 0; j < i; j++)
            if (abs(a[i] - a[j]) == 1 && row[i] - row[j] <= 1 && abs(col[i] - col[j]) <= 1) return false;
    return true;
}

int main() {
    int count = 0;
    do count += valid();
    while (std::next_permutation(a, a + 10));
    printf("%d\n", count);
}
