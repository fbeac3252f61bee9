// Types out the touching pairs, and leaves out cells 6 and 9.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

int a[10] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

bool valid() {
    for (const char *pair : {"01", "03", "04", "05", "12", "14", "15", "16", "25", "26", "34",
                             "37", "38", "45", "47", "48", "49", "56", "58", "59", "78", "89"})
        if (abs(a[pair[0] - '0'] - a[pair[1] - '0']) == 1) return false;
    return true;
}

int main() {
    int count = 0;
    do count += valid();
    while (std::next_permutation(a, a + 10));
    printf("%d\n", count);
}
