#include <stdio.h>

int main(void) {
    int a = 0, b = 0, c = 0, n;
    unsigned hex;
    short small;
    float single;
    double real;
    char word[8], other[8], letter;
    n = sscanf(" 12\n-7x", "%d%d%c", &a, &b, &letter);
    printf("%d: %d %d %c\n", n, a, b, letter); // expect: 3: 12 -7 x
    n = sscanf("0x1f 017 9 ff", "%i %i %i %x", &a, &b, &c, &hex);
    printf("%d: %d %d %d %u\n", n, a, b, c, hex); // expect: 4: 31 15 9 255
    n = sscanf("20271231", "%4d%2hd%*1d%n", &a, &small, &c);
    printf("%d: %d %d %d\n", n, a, small, c); // expect: 2: 2027 12 7
    n = sscanf("1.5e2,-.25", "%f,%lf", &single, &real);
    printf("%d: %g %g\n", n, single, real); // expect: 2: 150 -0.25
    n = sscanf("abcdefghij", "%3s%7s", word, other);
    printf("%d: %s %s\n", n, word, other); // expect: 2: abc defghij
    n = sscanf("a-c]9 rest;", "%[]a-c-]%[^;]", word, other);
    printf("%d: %s|%s\n", n, word, other); // expect: 2: a-c]|9 rest
    n = sscanf("50 % +0042", "%d%%%d", &a, &b);
    printf("%d: %d %d\n", n, a, b); // expect: 2: 50 42
    printf("%d %d ", sscanf("", "%d", &a), sscanf("  ", " %c", &letter));
    printf("%d %d ", sscanf("x", "%d", &a), sscanf("-", "%d", &a));
    printf("%d %d\n", sscanf("1", "%d %d", &a, &b), sscanf("1;2", "%d,%d", &a, &b));
    // expect: -1 -1 0 0 1 1
}
