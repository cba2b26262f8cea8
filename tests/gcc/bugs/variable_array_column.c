// A column past the end of a variable-length matrix.

int main(void) {
    int rows = 2, columns = 3;
    int seats[rows][columns];
    seats[0][4] = 9; // error: OutOfBounds
}
