// Finds neighbours by index offsets, which run over the ends of rows.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

int a[10] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

bool valid() {
    for (int i = 0; i < 10; i++)
        for (int offset : {1, 3, 4, 5})
            if (i + offset < 10 && abs(a[i] - a[i + offset]) == 1) return false;
    return true;
}

int main() {
    int count = 0;
    do count += valid();
    while (std::next_permutation(a, a + 10));
    printf("%d\n", count);
}
