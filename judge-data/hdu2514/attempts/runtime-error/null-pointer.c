// Writes through a null pointer.
int *volatile board;

int main(void) { board[0] = 1; }
