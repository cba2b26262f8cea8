// arguments: picture.bmp copy.bmp
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int argc, char **argv) {
    int from = open(argv[1], O_RDONLY);
    int to = open(argv[2], O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    char buffer[100];
    for (ssize_t got; (got = read(from, buffer, sizeof buffer)) > 0;) write(to, buffer, got);
    struct stat facts;
    stat(argv[2], &facts);
    printf("%ld bytes, regular %d\n", (long)facts.st_size, S_ISREG(facts.st_mode));
    printf("%d", open(argv[2], O_WRONLY | O_CREAT | O_EXCL, 0600));
    printf(" %s\n", strerror(errno));
    printf("%zd", write(from, "x", 1));
    printf(" %s\n", strerror(errno));
    printf("%zd\n", read(to, buffer, 1));
    printf("%d %d\n", close(from), close(to));
    printf("%d", close(to));
    printf(" %s\n", strerror(errno));
}
