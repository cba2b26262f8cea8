// Writing one past the end of a local array.

int main(void) {
    int marks[3];
    for (int i = 1; i <= 3; i++) marks[i] = 100; // error: OutOfBounds
}
