#include <stdio.h>
#include <string.h>

enum { ROWS = 5, COLUMNS = 11 };

char maze[ROWS][COLUMNS + 1] = {
    "S..#.......",
    ".#.#.#####.",
    ".#...#...#.",
    ".#####.#.#.",
    ".......#..E",
};

struct point { int row, column; };

int main(void) {
    static const struct point moves[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    struct point queue[ROWS * COLUMNS] = {{0, 0}}, *head = queue, *tail = queue + 1, at;
    signed char came[ROWS][COLUMNS];
    memset(came, -1, sizeof came);
    while (at = *head++, maze[at.row][at.column] != 'E')
        for (int m = 0; m < 4; m++) {
            struct point to = {at.row + moves[m].row, at.column + moves[m].column};
            if ((unsigned)to.row >= ROWS || (unsigned)to.column >= COLUMNS) continue;
            if (strchr("#S", maze[to.row][to.column]) || came[to.row][to.column] != -1) continue;
            came[to.row][to.column] = m;
            *tail++ = to;
        }
    for (int m; (m = came[at.row][at.column]) >= 0;) {
        at.row -= moves[m].row;
        at.column -= moves[m].column;
        maze[at.row][at.column] = ">v<^"[m];
    }
    for (int r = 0; r < ROWS; r++) puts(maze[r]);
}
