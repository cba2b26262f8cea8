int main(void) {
    ... // error: SyntaxError
}
