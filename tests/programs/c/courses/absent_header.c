// A header that is not here stops a program only when something from it is reached.
#include <ncurses.h> // warning: `<ncurses.h>` is not one of the built-in headers

WINDOW *board;
int keys[] = {KEY_UP, KEY_DOWN};

static void draw(WINDOW *window, int score) {
    mvwprintw(window, LINES - 1, 0, "%d", score);
}

static int first_key(void) { return keys[0]; }

static void play(bool has_screen) {
    int score = 3;
    if (!has_screen) printf("%d\n", score); // expect: 3
    else draw(board, score);
// error: Unsupported: `<ncurses.h>`
    if (score < 0) return (void)scoer; // warning: Did you mean `score`?
}

int main(void) {
    play(false);
    play(true);
}
