// Overrunning an array into the next member of its struct.
#include <stdio.h>
#include <string.h>

int main(void) {
    struct { char name[4]; int is_admin; } user = {"", 0};
    char typed[] = "robin";
    strcpy(user.name, typed); // error: OutOfBounds
    printf("%d\n", user.is_admin);
}
