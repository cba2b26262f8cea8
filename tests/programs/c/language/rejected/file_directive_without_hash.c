include <stdio.h> // error: SyntaxError: needs a `#`
int main(void) {}
