/* The smallest useful generator: an input for add.c, from the seed. */
#include <stdio.h>

int main(int count, char **words) {
    if (count != 2) return 1;
    printf("%s 1\n", words[1]);
    return 0;
}
