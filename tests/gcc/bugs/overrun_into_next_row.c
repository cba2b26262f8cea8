// A column index that runs into the next row.

int main(void) {
    int grid[3][2] = {{0}}, row = 0, column = 2;
    grid[row][column] = 1; // error: OutOfBounds
}
