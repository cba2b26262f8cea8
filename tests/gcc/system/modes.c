// What each mode of fopen can do to a file that is there.
#include <errno.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    const char *modes[] = {"r", "r+", "w", "w+", "a", "a+", "rb+", "wx", "q"};
    for (int i = 0; i < 9; i++) {
        char name[16];
        sprintf(name, "mode%d.txt", i);
        FILE *file = fopen(name, "w");
        fputs("abcdef", file);
        fclose(file);
        if (!(file = fopen(name, modes[i]))) {
            printf("%s: %s\n", modes[i], strerror(errno));
            continue;
        }
        printf("%s: at %ld", modes[i], ftell(file));
        printf(", reads %d", fgetc(file));
        printf(" (end %d, error %d)", !!feof(file), !!ferror(file));
        clearerr(file);
        fseek(file, 2, SEEK_SET);
        printf(", writes %d", fputc('X', file));
        fflush(file);
        printf(" (error %d), at %ld\n", !!ferror(file), ftell(file));
        fclose(file);
    }
}
