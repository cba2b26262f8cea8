// Edits a file by writing another and renaming it.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    FILE *in = fopen("essay.txt", "r"), *out = fopen("essay.new", "w");
    char *line = NULL;
    size_t capacity = 0;
    int number = 0;
    for (ssize_t length; (length = getline(&line, &capacity, in)) != -1;)
        if (++number != 2) fwrite(line, 1, length, out);
    free(line);
    fclose(out);
    printf("%d\n", remove("essay.txt"));
    printf("%d\n", fopen("essay.txt", "r") == NULL);
    printf("%d\n", rename("essay.new", "essay.txt"));
    rewind(in);
    fseek(in, 0, SEEK_END);
    printf("The old one is still open, with %ld bytes.\n", ftell(in));
    in = freopen("essay.txt", "r", in);
    for (int c; (c = getc(in)) != EOF;) putc(c, stdout);
    fclose(in);
}
