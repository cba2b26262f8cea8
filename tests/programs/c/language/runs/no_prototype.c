// With no prototype in sight gcc builds any call, and only a wrong one that is reached stops.
#include <stdio.h>

void visit(struct node *first); // warning: `struct node` is first named in a parameter list
extern int vast[1 << 20][1 << 20];

int add(a, b) int a, b; { return a + b; }

int main(void) {
    printf("%d\n", add(1, 2, puts("extra"))); // warning: this call gives 3
    // expect: extra
    // expect: 3
    printf("%d\n", twice(4, 0)); // warning: `twice` takes 1 argument
    // expect: 8
    if (!stdout) twice(); // warning: this call gives 0
    printf("%zu\n", sizeof(char[3][1 << 29])); // expect: 1610612736
    return add(1); // warning: this call gives 1
    // error: TypeError: this call gives 1
}

int twice(int n) { return 2 * n; }
