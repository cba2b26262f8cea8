// arguments: -lw essay.txt absent.txt graph.txt
#include <ctype.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

extern int optind;

int main(int argc, char *argv[]) {
    int shows_lines = 0, shows_words = 0, status = 0;
    for (int letter; (letter = getopt(argc, argv, "lw")) != -1;)
        *(letter == 'l' ? &shows_lines : &shows_words) = 1;
    if (getenv("WORD_COUNT_WIDTH")) return 2;
    for (int i = optind; i < argc; i++) {
        FILE *file = fopen(argv[i], "r");
        if (!file) {
            perror(argv[i]);
            status = 1;
            continue;
        }
        int lines = 0, words = 0;
        for (int c, last = ' '; (c = fgetc(file)) != EOF; last = c)
            lines += c == '\n', words += isspace(last) && !isspace(c);
        if (shows_lines) printf("%4d", lines);
        if (shows_words) printf("%4d", words);
        printf(" %s\n", basename(argv[i]));
        fclose(file);
    }
    char paths[][12] = {"/usr/lib", "/usr/", "usr", "/", "a//b//", ""}, copy[12];
    for (int i = 0; i < 6; i++) {
        sprintf(copy, "%s", paths[i]);
        printf("%s %s\n", dirname(copy), basename(paths[i]));
    }
    return status;
}
