#include <stdarg.h>
#include <stdio.h>

static void note(const char *format, ...) {
    FILE *log = fopen("graph.txt", "a");
    va_list arguments;
    va_start(arguments, format);
    vfprintf(log, format, arguments);
    va_end(arguments);
    fclose(log);
}

int main(void) {
    FILE *reader = fopen("graph.txt", "r");
    int number, sum = 0;
    while (fscanf(reader, "%d", &number) == 1) sum += number;
    for (int i = 1; i <= 3; i++) note("%d %d %d\n", i, i + 1, sum * i);
    clearerr(reader);
    while (!feof(reader) && fscanf(reader, "%d ", &number) == 1) printf("%d ", number);
    putchar('\n');
    fclose(reader);
}
