// The settings of a terminal.
struct termios {
    unsigned c_iflag, c_oflag, c_cflag, c_lflag;
    unsigned char c_line, c_cc[32];
    unsigned c_ispeed, c_ospeed;
};
// A flag of c_lflag, an index of c_cc, or when a change takes effect.
#define ICANON 2
#define ECHO 8
#define VTIME 5
#define VMIN 6
#define TCSANOW 0
#define TCSADRAIN 1
#define TCSAFLUSH 2
#define TCIFLUSH 0
// Stores the settings of a usual terminal, so that a program's own getch can read from stdin.
int tcgetattr(int descriptor, struct termios *out) {
    *out = (struct termios){.c_lflag = ICANON | ECHO, .c_cc[VMIN] = 1};
    return 0;
}
// Does nothing, because input here comes a line at a time.
int tcsetattr(int descriptor, int when, const struct termios *settings) {
    return 0;
}
int tcflush(int descriptor, int which) {
    return 0;
}
// The size of a terminal, and the order to ioctl that asks for it.
struct winsize {
    unsigned short ws_row, ws_col, ws_xpixel, ws_ypixel;
};
#define TIOCGWINSZ 0x5413
// Stores a size of 80 by 24 for TIOCGWINSZ, and gives -1 for any other order.
int ioctl(int descriptor, unsigned long order, ...) {
    if (order != TIOCGWINSZ) return errno = ENOTTY, -1;
    va_list arguments;
    va_start(arguments, order);
    *va_arg(arguments, struct winsize *) = (struct winsize){24, 80};
    return 0;
}
