#include <stdio.h>
#include <stdlib.h>

#define SIDE 200

typedef struct {
    int row, column;
} Place;

static const Place MOVES[4] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

static int farthest(char **walls, int **steps, Place start) {
    static Place queue[SIDE * SIDE];
    int head = 0, tail = 0, most = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) steps[row][column] = -1;
    steps[start.row][start.column] = 0;
    queue[tail++] = start;
    while (head < tail) {
        Place here = queue[head++];
        most = steps[here.row][here.column];
        for (int i = 0; i < 4; i++) {
            Place next = {here.row + MOVES[i].row, here.column + MOVES[i].column};
            if (next.row < 0 || next.row >= SIDE || next.column < 0 || next.column >= SIDE) continue;
            if (walls[next.row][next.column] == '#' || steps[next.row][next.column] >= 0) continue;
            steps[next.row][next.column] = most + 1;
            queue[tail++] = next;
        }
    }
    return most;
}

int main(void) {
    char **walls = malloc(SIDE * sizeof *walls);
    int **steps = malloc(SIDE * sizeof *steps), total = 0;
    unsigned seed = 3;
    for (int row = 0; row < SIDE; row++) {
        walls[row] = malloc(SIDE);
        steps[row] = malloc(SIDE * sizeof **steps);
        for (int column = 0; column < SIDE; column++) {
            seed = seed * 1664525u + 1013904223u;
            walls[row][column] = seed >> 30 == 0 ? '#' : '.';
        }
    }
    for (int i = 0; i < SIDE; i += 2) total += farthest(walls, steps, (Place){i, SIDE - 1 - i});
    for (int row = 0; row < SIDE; row++) {
        free(walls[row]);
        free(steps[row]);
    }
    free(walls);
    free(steps);
    printf("%d\n", total);
    return 0;
}
