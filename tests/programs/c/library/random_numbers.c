#include <stdio.h>
#include <stdlib.h>

void draw(int skipped) {
    while (skipped--) rand();
    int first = rand();
    printf("%d %d\n", first, rand());
}

int main(void) {
    draw(0); // expect: 1804289383 846930886
    srand(0);
    draw(0); // expect: 1804289383 846930886
    srand(42);
    draw(100); // expect: 153692284 1587639323
    srand(4000000000u);
    draw(0); // expect: 1111130805 1380198982
}
