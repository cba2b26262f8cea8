// Using a variable after its block has ended.
#include <stdio.h>

int main(void) {
    int *kept;
    {
        int inner = 1;
        kept = &inner;
    }
    printf("%d\n", *kept); // error: DanglingPointer
}
