#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TRY(call) (errno = 0, report(#call, call))

static void report(const char *call, int has_worked) {
    printf("%s: %s\n", call, has_worked ? "works" : strerror(errno));
}

static int opens(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    return file && fclose(file) == 0;
}

int main(void) {
    TRY(opens("absent.txt", "r"));
    perror("absent.txt");
    TRY(opens("", "w"));
    TRY(opens("results/a.txt", "w"));
    TRY(opens("essay.txt/a.txt", "w"));
    TRY(!mkdir("results", 0755));
    TRY(!mkdir("results", 0755));
    TRY(opens("results", "w"));
    TRY(opens("./results/../results/a.txt", "w"));
    TRY(!rmdir("results"));
    TRY(!unlink("results"));
    TRY(!access("results/a.txt", R_OK | W_OK));
    TRY(!access("results/b.txt", F_OK));
    TRY(!rename("results/b.txt", "c.txt"));
    TRY(!remove("c.txt"));
    TRY(opens("/dev/null", "w"));
    printf("%s, %s, %s\n", strerror(EISDIR), strerror(EPIPE), strerror(1000));
}
