/* HDU 2514, "Another Eight Puzzle": put 1..8 in the circles, each once, so that no edge joins
 * consecutive numbers. Input: T, then T boards (A to H, 0 for an empty circle). Output: for
 * each board its only completion, or "No answer", or "Not unique".
 *       A        Idea: very few complete fillings exist, so find them all, once. Place
 *     / | \      1, 2, ... 8 in turn, each in a circle that does not touch the one before.
 *    B--C--D     A board's completions are the fillings that agree with all its givens.
 *    |\/|\/|     Givens that repeat or conflict agree with none, so they need no check.
 *    |/\|/\|
 *    E--F--G     Cost: a search of a few hundred steps, then a few dozen comparisons a board.
 *     \ | /
 *       H        Compiles as C or as C++.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *neighbours[8] = {"BCD",  "ACEF",   "ABDEFG", "ACFG",
                                    "BCFH", "BCDEGH", "CDFH",   "EFG"};
static char board[8], fillings[40320][8]; /* 8! is room for any number of fillings */
static int filling_count;

/* Places `number` and all higher ones in every legal way. `barred` names the circles that
 * touch the previous number: `number` is consecutive with it, and so may not go there. */
static void search(int number, const char *barred) {
    int circle;
    if (number > 8) {
        memcpy(fillings[filling_count++], board, sizeof board);
        return;
    }
    for (circle = 0; circle < 8; circle++) {
        if (board[circle] != 0 || strchr(barred, 'A' + circle)) continue;
        board[circle] = (char)number;
        search(number + 1, neighbours[circle]);
        board[circle] = 0;
    }
}

static long read_number(long least, long most) {
    long number;
    if (scanf("%ld", &number) != 1 || number < least || number > most) {
        fprintf(stderr, "hdu2514: expected a number from %ld to %ld\n", least, most);
        exit(2);
    }
    return number;
}

int main(void) {
    long boards = read_number(1, 1000000000L), k;
    search(1, "");
    for (k = 1; k <= boards; k++) {
        const char *found = NULL;
        int completions = 0, circle, i;
        for (circle = 0; circle < 8; circle++) board[circle] = (char)read_number(0, 8);
        for (i = 0; i < filling_count; i++) {
            for (circle = 0; circle < 8; circle++)
                if (board[circle] != 0 && board[circle] != fillings[i][circle]) break;
            if (circle < 8) continue;
            found = fillings[i];
            completions++;
        }
        printf("Case %ld:", k);
        if (completions == 1)
            for (circle = 0; circle < 8; circle++) printf(" %d", found[circle]);
        else
            printf(completions == 0 ? " No answer" : " Not unique");
        printf("\n");
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? 0 : 2;
}
