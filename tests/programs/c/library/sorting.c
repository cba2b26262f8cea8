#include <stdio.h>
#include <stdlib.h>

int traced(const void *a, const void *b) {
    printf(" %c%c", *(const char *)a, *(const char *)b);
    return *(const char *)a - *(const char *)b;
}

int by_tens(const void *a, const void *b) { return *(const int *)a / 10 - *(const int *)b / 10; }

int main(void) {
    char letters[] = "gcfaebd";
    printf("compared");
    qsort(letters, 7, 1, traced);
    printf(": %s\n", letters); // expect: compared cf gc gf ae bd ab eb ed ca cb cd fd fe: abcdefg
    printf("compared");
    printf(": %s\n", (char *)bsearch("e", letters, 7, 1, traced)); // expect: compared ed ef ee: efg
    int numbers[100], missing = 500;
    for (int i = 0; i < 100; i++) numbers[i] = i * 37 % 100;
    qsort(numbers, 100, sizeof(int), by_tens);
    for (int i = 0; i < 12; i++) printf("%d ", numbers[i]);
    printf("%d\n", !bsearch(&missing, numbers, 100, sizeof(int), by_tens));
    // expect: 0 7 3 6 2 9 5 1 8 4 11 18 1
    qsort(numbers, 0, sizeof(int), by_tens);
}
