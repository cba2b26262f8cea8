#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define SIDE 96

static int neighbours(bool grid[SIDE][SIDE], int row, int column) {
    int count = 0;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++)
            if (down != 0 || across != 0)
                count += grid[(row + down + SIDE) % SIDE][(column + across + SIDE) % SIDE];
    return count;
}

int main(void) {
    static bool grid[SIDE][SIDE], next[SIDE][SIDE];
    unsigned seed = 7;
    int alive = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            seed = seed * 1664525u + 1013904223u;
            grid[row][column] = seed >> 30 == 0;
        }
    for (int generation = 0; generation < 250; generation++) {
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; column < SIDE; column++) {
                int count = neighbours(grid, row, column);
                next[row][column] = count == 3 || (count == 2 && grid[row][column]);
                alive += next[row][column];
            }
        memcpy(grid, next, sizeof grid);
    }
    printf("%d\n", alive);
    return 0;
}
