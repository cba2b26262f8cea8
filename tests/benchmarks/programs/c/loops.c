#include <stdio.h>

int main(void) {
    int best = 0;
    for (int start = 1; start < 200000; start++) {
        long n = start;
        int steps = 0;
        while (n != 1) {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            steps++;
        }
        if (steps > best) best = steps;
    }
    printf("%d\n", best);
    return 0;
}
