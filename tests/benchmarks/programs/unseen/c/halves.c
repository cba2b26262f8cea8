#include <stdio.h>
#include <stdlib.h>

#define COUNT 100000

static void merge(int *items, int *spare, int low, int middle, int high) {
    int left = low, right = middle, at = low;
    while (left < middle && right < high)
        spare[at++] = items[left] <= items[right] ? items[left++] : items[right++];
    while (left < middle) spare[at++] = items[left++];
    while (right < high) spare[at++] = items[right++];
    for (at = low; at < high; at++) items[at] = spare[at];
}

static void sort(int *items, int *spare, int low, int high) {
    if (high - low < 2) return;
    int middle = low + (high - low) / 2;
    sort(items, spare, low, middle);
    sort(items, spare, middle, high);
    merge(items, spare, low, middle, high);
}

int main(void) {
    int *items = malloc(COUNT * sizeof *items), *spare = malloc(COUNT * sizeof *spare), medians = 0;
    unsigned seed = 5;
    for (int round = 0; round < 8; round++) {
        for (int i = 0; i < COUNT; i++) {
            seed = seed * 1664525u + 1013904223u;
            items[i] = (int)(seed >> 10);
        }
        sort(items, spare, 0, COUNT);
        medians += items[COUNT / 2];
    }
    printf("%d\n", medians);
    free(items);
    free(spare);
    return 0;
}
