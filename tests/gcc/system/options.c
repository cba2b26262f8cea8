// Parses several command lines, each from the start.
#include <getopt.h>
#include <stdio.h>
#include <string.h>

static int is_quiet;
static const struct option LONG_OPTIONS[] = {
    {"size", required_argument, NULL, 's'}, {"quiet", no_argument, &is_quiet, 1},
    {"colour", optional_argument, NULL, 'c'}, {"count", no_argument, NULL, 'n'}, {0},
};

static void parse(const char *letters, const char *text) {
    char line[100], *words[20] = {"tool"};
    int count = 1;
    for (char *word = strtok(strcpy(line, text), " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    printf("%s:", text);
    optind = 0;
    for (int letter; (letter = getopt_long(count, words, letters, LONG_OPTIONS, NULL)) != -1;) {
        printf(" %c", letter ? letter : '0' + is_quiet);
        if (optarg) printf("=%s", optarg);
        if (letter == '?' || letter == ':') printf("(%d)", optopt);
    }
    printf(" |");
    while (optind < count) printf(" %s", words[optind++]);
    putchar('\n');
}

int main(void) {
    printf("%d %d\n", optind, opterr);
    parse("vs:c::", "-v -s 4 -vs5 -c -cred file");
    parse("vs:c::", "one -v two three -s 4 - four");
    parse("vs:c::", "one -v -- -s two");
    parse("+vs:", "-v one -v");
    parse("vs:", "-x -vy one -s");
    parse(":vs:", "-x -s");
    parse("v", "--size=3 one --size 4 --si 5 --quiet --colour --colour=red two");
    parse("v", "--nothing --quiet=1 --size");
    parse(":v", "--co --size");
    parse("v", "");
}
