#include <stdio.h>
#include <stdlib.h>

#define W 12
#define H 6
typedef unsigned char Board[H][W];

static void step(Board now, Board next) {
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) {
            int around = -now[y][x];
            for (int dy = -1; dy <= 1; dy++)
                for (int dx = -1; dx <= 1; dx++) around += now[(y + dy + H) % H][(x + dx + W) % W];
            next[y][x] = around == 3 || (around == 2 && now[y][x]);
        }
}

int main(void) {
    Board a, b, *now = &a, *next = &b, *held;
    srand(7);
    for (int i = 0; i < W * H; i++) a[i / W][i % W] = (double)rand() / RAND_MAX < 0.35;
    for (int generation = 0; generation < 4; generation++) {
        printf("\033[1mgeneration %d\033[0m\n", generation);
        for (int y = 0; y < H; y++) {
            for (int x = 0; x < W; x++) fputs((*now)[y][x] ? "█" : "·", stdout);
            putc('\n', stdout);
        }
        step(*now, *next);
        held = now, now = next, next = held;
    }
}
