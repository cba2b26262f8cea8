// The environment, and the working directory.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern char **environ;

int main(void) {
    static char setting[] = "COURSE_ROOM=A1";
    setenv("COURSE_TERM", "spring", 0);
    setenv("COURSE_TERM", "summer", 0);
    putenv(setting);
    setting[13] = '2';
    printf("%s %s %d\n", getenv("COURSE_TERM"), getenv("COURSE_ROOM"), !getenv("COURSE_T"));
    // expect: spring A2 1
    setenv("COURSE_TERM", "autumn", 1);
    puts(getenv("COURSE_TERM")); // expect: autumn
    unsetenv("COURSE_TERM");
    for (char **variable = environ; *variable; variable++)
        if (!strncmp(*variable, "COURSE_", 7)) puts(*variable); // expect: COURSE_ROOM=A2
    int refused = setenv("A=B", "C", 1);
    printf("%d %d\n", refused, errno == EINVAL); // expect: -1 1

    char path[4096], *folder = getcwd(NULL, 0);
    printf("%d %d\n", strcmp(getcwd(path, sizeof path), folder), !getcwd(path, 1)); // expect: 0 1
    free(folder);
}
