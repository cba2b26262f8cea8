// `scanf("%s")` overrunning a member.
#include <stdio.h>

int main(void) {
    struct { char name[4]; int score; } player = {"", 2};
    sscanf("Ingrid", "%s", player.name); // error: OutOfBounds
}
