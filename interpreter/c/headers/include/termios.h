// The settings of a terminal.
struct termios {
    unsigned c_iflag, c_oflag, c_cflag, c_lflag;
    unsigned char c_cc[32];
};
// A flag of c_lflag, an index of c_cc, or when a change takes effect.
#define ICANON 2
#define ECHO 8
#define VTIME 5
#define VMIN 6
#define TCSANOW 0
#define TCSAFLUSH 2
// A program here has no terminal. getch, from <conio.h>, reads one key.
#unsupported tcgetattr tcsetattr
