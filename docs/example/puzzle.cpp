#include <cstdio>
#include <cstdlib>
#include <cstring>

const char *edges = "AB AC AD BC BE BF CD CE CF CG DF DG EF EH FG FH ";
int board[8], answer[8], solutions;

bool breaks_a_rule() {
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < i; j++)
            if (board[i] && board[i] == board[j]) return true;
    for (const char *edge = edges; *edge; edge += 3) {
        int a = board[edge[0] - 'A'], b = board[edge[1] - 'A'];
        if (a && b && abs(a - b) == 1) return true;
    }
    return false;
}

void fill(int circle) {
    if (breaks_a_rule()) return;
    if (circle == 8) {
        solutions++;
        memcpy(answer, board, sizeof board);
    } else if (board[circle]) {
        fill(circle + 1);
    } else {
        for (board[circle] = 1; board[circle] <= 8; board[circle]++) fill(circle + 1);
        board[circle] = 0;
    }
}

int main() {
    int boards;
    scanf("%d", &boards);
    for (int k = 1; k <= boards; k++) {
        for (int &number : board) scanf("%d", &number);
        solutions = 0;
        fill(0);
        printf("Case %d:", k);
        if (solutions == 0) printf(" No answer");
        if (solutions > 1) printf(" Not unique");
        for (int i = 0; i < 8 && solutions == 1; i++) printf(" %d", answer[i]);
        printf("\n");
    }
}
