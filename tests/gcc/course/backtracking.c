#include <stdbool.h>
#include <stdio.h>

int queens(int n, unsigned columns, unsigned rising, unsigned falling) {
    unsigned all = ~(~0u << n), open = all & ~(columns | rising | falling);
    int ways = columns == all;
    for (unsigned bit; (bit = open & -open); open ^= bit)
        ways += queens(n, columns | bit, (rising | bit) << 1, (falling | bit) >> 1);
    return ways;
}

void permute(const char *letters, char *out, int depth) {
    static bool used[8];
    if (!letters[depth]) printf("%.*s ", depth, out);
    for (int i = 0; letters[i]; i++) {
        if (used[i]) continue;
        used[i] = true;
        out[depth] = letters[i];
        permute(letters, out, depth + 1);
        used[i] = false;
    }
}

int hanoi(int discs, char from, char to, char spare) {
    static int moves = 0;
    if (discs == 0) return moves;
    hanoi(discs - 1, from, spare, to);
    printf("%2d. disc %d: %c to %c\n", ++moves, discs, from, to);
    return hanoi(discs - 1, spare, to, from);
}

int main(void) {
    char out[4];
    for (int n = 1; n <= 7; n++) printf("%d queens: %d\n", n, queens(n, 0, 0, 0));
    permute("heap", out, 0);
    return hanoi(3, 'A', 'C', 'B');
}
