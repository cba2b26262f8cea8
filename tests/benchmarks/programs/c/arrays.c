#include <stdio.h>

#define LIMIT 2000000
#define SIZE 7000

static char composite[LIMIT];

static void sort(int *items, int size) {
    for (int i = 1; i < size; i++) {
        int item = items[i], j = i - 1;
        while (j >= 0 && items[j] > item) {
            items[j + 1] = items[j];
            j--;
        }
        items[j + 1] = item;
    }
}

int main(void) {
    int count = 0, items[SIZE];
    for (int i = 2; i < LIMIT; i++) {
        if (composite[i]) continue;
        count++;
        for (int j = 2 * i; j < LIMIT; j += i) composite[j] = 1;
    }
    for (int i = 0; i < SIZE; i++) items[i] = i * 7919 % 10007;
    sort(items, SIZE);
    printf("%d %d\n", count, items[SIZE / 2]);
    return 0;
}
