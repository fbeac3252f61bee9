/* Solves nothing: the least that a scanf and printf solution to HDU 2514 can cost. */
#include <stdio.h>

int main(void) {
    int boards, number;
    if (scanf("%d", &boards) != 1) return 1;
    while (boards-- > 0) {
        for (int circle = 0; circle < 8; circle++)
            if (scanf("%d", &number) != 1) return 1;
        printf("Case 1: No answer\n");
    }
    return 0;
}
