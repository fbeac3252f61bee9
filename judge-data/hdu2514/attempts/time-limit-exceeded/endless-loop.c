// Waits for scanf to return 0, but at the end of input it returns EOF.
#include <stdio.h>

int main(void) {
    int number;
    while (scanf("%d", &number)) {}
}
