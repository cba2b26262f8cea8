// `strcpy` from one row of names into the next.
#include <string.h>

int main(void) {
    char names[3][4] = {"Al", "Bo", "Cy"}, longer[] = "Dorothy";
    strcpy(names[0], longer); // error: OutOfBounds
}
