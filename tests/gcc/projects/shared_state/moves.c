#include <stdio.h>

#include "game.h"

extern inline int wrapped(int n);

Robot moved(Robot from, char order) {
    if (order != 'F') return (Robot){from.x, from.y, (from.heading + (order == 'R' ? 1 : 3)) % 4};
    from.x = wrapped(from.x + (from.heading == EAST) - (from.heading == WEST));
    from.y = wrapped(from.y + (from.heading == SOUTH) - (from.heading == NORTH));
    return from;
}

void obey(const char *orders) {
    for (; *orders; orders++) {
        robot = moved(robot, *orders);
        visits[robot.y][robot.x]++;
    }
    printf("order %d: facing %s\n", next_ticket(), heading_names[robot.heading]);
}
