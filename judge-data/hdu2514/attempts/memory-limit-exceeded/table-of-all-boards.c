// Clears a table with a byte for each of the 9^8 boards: 41 MiB.
volatile char answers[43046721];

int main(void) {
    for (unsigned i = 0; i < sizeof answers; i += 1024) answers[i] = 0;
}
