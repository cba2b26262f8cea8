int main(void) {
    bool done = 1; // error: NameError: Add `#include <stdbool.h>`
    return done;
}
