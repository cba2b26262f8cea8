// Dumps standard input, which it reads through its descriptor, and then the end of a file.
#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static void dump(int byte, long at) {
    printf(at % 8 ? " %02x%c" : "\n%02x%c", byte, isprint(byte) ? byte : '.');
}

int main(void) {
    unsigned char byte;
    long at = 0;
    while (read(STDIN_FILENO, &byte, 1) == 1) dump(byte, at++);
    int descriptor = open("picture.bmp", O_RDONLY);
    lseek(descriptor, -20, SEEK_END);
    FILE *file = fdopen(descriptor, "rb");
    for (int c; (c = getc(file)) != EOF;) dump(c, ftell(file) - 1);
    printf("\n%d\n", fileno(file) == descriptor);
    fclose(file);
    printf("%d\n", close(descriptor));
}
