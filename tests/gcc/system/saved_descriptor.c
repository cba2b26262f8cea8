// Leads standard output to a file and back, as a shell does.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    int saved = dup(STDOUT_FILENO), log = creat("log.txt", 0644);
    printf("%d %d\n", saved, log);
    fflush(stdout);
    dup2(log, STDOUT_FILENO);
    puts("through the stream");
    fflush(stdout);
    write(log, "through the other descriptor\n", 29);
    dprintf(1, "at %ld\n", (long)lseek(1, 0, SEEK_CUR));
    close(log);
    dup2(saved, STDOUT_FILENO);
    close(STDIN_FILENO);
    printf("%d\n", open("log.txt", O_RDONLY));
    for (int c; (c = getchar()) != EOF;) putchar(c);
    return close(saved);
}
