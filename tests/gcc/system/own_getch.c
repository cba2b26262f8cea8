// Reads a password key by key, as Linux courses do in place of conio.h.
#include <stdio.h>
#include <stdio_ext.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

int getch(void) {
    struct termios old = {0}, raw;
    tcgetattr(STDIN_FILENO, &old);
    raw = old;
    raw.c_lflag &= ~(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    int key = getchar();
    tcsetattr(STDIN_FILENO, TCSANOW, &old);
    return key;
}

int main(void) {
    setlinebuf(stdout);
    int sum = 0;
    for (int key; (key = getch()) != '\n'; sum += key) putchar('*');
    printf("\n%d\n", sum);
    __fpurge(stdin);
}
