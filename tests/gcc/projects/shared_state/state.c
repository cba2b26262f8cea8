#include "game.h"

Robot robot = {2, 2, NORTH};
const char *const heading_names[] = {"north", "east", "south", "west"};
int visits[5][5];
int *centre = &visits[2][2];
