// Functions that are void in all but their headings.
#include <stdio.h>

int greet(void) { puts("hello"); }
float show_half(int n) { printf("%g\n", n / 2.0); }
int loud(void) { return puts("loud"); }

int count_down(int n) {
    if (n > 0) {
        printf("%d\n", n);
        return count_down(n - 1);
    }
}

int main(void) {
    int unread = greet(); // expect: hello
    unread = show_half(3); // expect: 1.5
    unread = loud(); // expect: loud
    count_down(2); // expect: 2
    // expect: 1
    int read = count_down(0); // error: Uninitialized: `count_down` ended without returning
    return read;
}
