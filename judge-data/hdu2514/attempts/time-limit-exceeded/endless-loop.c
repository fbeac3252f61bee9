// Reads until it meets a -1, which this problem's input does not have.
#include <stdio.h>

int main(void) {
    int number = 0;
    while (number != -1) scanf("%d", &number);
}
