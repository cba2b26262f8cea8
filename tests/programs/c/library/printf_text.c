#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

char *format(const char *pattern, ...) {
    va_list first, second;
    va_start(first, pattern);
    va_copy(second, first);
    char *text = malloc(vsnprintf(NULL, 0, pattern, first) + 1);
    vsprintf(text, pattern, second);
    va_end(second);
    va_end(first);
    return text;
}

int main(void) {
    char unterminated[3] = {'a', 'b', 'c'}, small[5];
    int so_far;
    printf("[%s] [%5s] [%-5s] [%.2s] [%.3s]\n", "hi", "hi", "hi", "hello", unterminated);
    // expect: [hi] [   hi] [hi   ] [he] [abc]
    printf("[%c] [%3c] [%-3c] [%%] [%p] [%8p]\n", 'x', 'y', 256 + 'z', NULL, (void *)0xbeef);
    // expect: [x] [  y] [z  ] [%] [(nil)] [  0xbeef]
    printf("[%ls] [%lc] [%7s]\n", L"wide", L'w', "한글"); // expect: [wide] [w] [ 한글]
    int length = printf("abc%ndef\n", &so_far); // expect: abcdef
    printf("%d %d\n", length, so_far); // expect: 7 3
    length = snprintf(small, sizeof small, "%d", 1234567);
    printf("%d %s\n", length, small); // expect: 7 1234
    char *text = format("%s %d %.1f %lld %c", "mixed", -1, 2.5, 1LL << 40, '!');
    puts(text); // expect: mixed -1 2.5 1099511627776 !
    free(text);
    fwrite("written\n", 2, 4, stdout); // expect: written
}
