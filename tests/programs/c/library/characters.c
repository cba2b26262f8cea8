#include <ctype.h>
#include <stdio.h>

int count(int (*test)(int)) {
    int total = 0;
    for (int c = EOF; c < 256; c++) total += test(c) != 0;
    return total;
}

int main(void) {
    printf("%d %d %d %d\n", count(isalpha), count(isdigit), count(isalnum), count(isxdigit));
    // expect: 52 10 62 22
    printf("%d %d %d %d\n", count(isupper), count(islower), count(isspace), count(isblank));
    // expect: 26 26 6 2
    printf("%d %d %d %d\n", count(isprint), count(isgraph), count(ispunct), count(iscntrl));
    // expect: 95 94 32 33
    printf("%d %d %d %d\n", isalpha('a'), isdigit('1'), isspace(' '), isupper('A'));
    // expect: 1024 2048 8192 256
    printf("%c%c%c %d\n", toupper('a'), tolower('B'), toupper('1'), tolower(EOF)); // expect: Ab1 -1
}
