// A call can ask where its frame is, and where it will return to.
#include <stdio.h>

void *where(void) { return __builtin_return_address(0); }
void *callers_frame(void) { return __builtin_frame_address(1); }
void *own_frame(void) { return __builtin_frame_address(0); }

int main(void) {
    char *first = where(), *second = where();
    printf("%d %d\n", first != NULL, second > first); // expect: 1 1
    void *frame = __builtin_frame_address(0);
    printf("%d %d\n", callers_frame() == frame, own_frame() == frame); // expect: 1 0
}
