#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

static int take(va_list list) { return va_arg(list, int); }

// A function that is given a `va_list` moves it on for its caller.
static void say(const char *format, ...) {
    va_list list;
    va_start(list, format);
    int first = take(list), second = take(list);
    printf("%d %d ", first, second);
    vprintf(format, list);
    va_end(list);
}

int main(void) {
    printf("%3$s %1$d %1$x %2$Lg [%4$*5$.*6$f]\n", 255, 2.5L, "a", 1.5, 6, 2); // expect: a 255 ff 2.5 [  1.50]
    say("%3$d %2$Lg %1$s\n", 1, 2, "a", 1.5L, 3); // expect: 1 2 3 1.5 a
    if (!fopen("absent.txt", "r")) printf("%m [%9.7m]\n"); // expect: No such file or directory [  No such]
    int number;
    char *word;
    wchar_t wide[4];
    int count = sscanf("grown 12 ab", "%2$ms %1$d %3$ls", &number, &word, wide);
    printf("%d %s %d %ls\n", count, word, number, wide); // expect: 3 grown 12 ab
    free(word);
}
