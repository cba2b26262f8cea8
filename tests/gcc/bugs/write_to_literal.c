// Changing a string literal.

int main(void) {
    char *greeting = "hello";
    greeting[0] = 'H'; // error: ReadOnly
}
