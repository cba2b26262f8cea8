#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_safe(const int *columns, int row, int column) {
    for (int earlier = 0; earlier < row; earlier++)
        if (columns[earlier] == column || abs(columns[earlier] - column) == row - earlier) return false;
    return true;
}

static void place(int *columns, int size, int row, int *found) {
    if (row == size) {
        ++*found;
        return;
    }
    for (int column = 0; column < size; column++)
        if (is_safe(columns, row, column)) {
            columns[row] = column;
            place(columns, size, row + 1, found);
        }
}

int main(void) {
    int columns[11], found = 0;
    place(columns, 11, 0, &found);
    printf("%d\n", found);
    return 0;
}
