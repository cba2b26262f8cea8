#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LOG(format, ...) fprintf(stderr, "line %d: " format "\n", number, ##__VA_ARGS__)

int main(void) {
    char line[80], report[200], *end = report, names[8][12];
    long total = 0;
    int number = 0, kept = 0;
    while (fgets(line, sizeof(line), stdin) != NULL) {
        char *rest = line, *name = strsep(&rest, ","), *stop;
        number++;
        if (*name == '#') continue;
        if (!rest) {
            LOG("no comma");
            continue;
        }
        errno = 0;
        long amount = strtol(rest, &stop, 10);
        if (errno == ERANGE) perror(name);
        else if (stop == rest) LOG("%s has no amount", name);
        else {
            total += amount * (long)(atof(stop + 1) * 100 + .5);
            end += sprintf(end, "%s%s x%ld", kept ? "; " : "", name, amount);
            snprintf(names[kept++], sizeof names[0], "%s", name);
        }
    }
    printf("%s\n%ld.%02ld\n", report, total / 100, total % 100);
    qsort(names, kept, sizeof names[0], (int (*)(const void *, const void *))strcasecmp);
    while (kept--) puts(names[kept]);
}
