// Variables are declared in a header, defined in one file, and used before that file is read.
#include <stdio.h>

#include "game.h"

static Robot *watched = &robot;

int main(void) {
    extern int *centre;
    obey("FFRFFF");
    obey("LFFFLFFFRR");
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 5; x++) printf("%d%c", visits[y][x], x == 4 ? '\n' : ' ');
    printf("%d %d %d %d\n", watched->x, wrapped(watched->y - 3), *centre, next_ticket());
    return moved(robot, 'L').heading;
}
