#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SWAP(type, a, b) do { type held = a; a = b; b = held; } while (0)
#define NAMED(function) {#function, function##_sort}

static unsigned long comparisons;
static int less(int a, int b) { return comparisons++, a < b; }

static void insertion_sort(int *v, int n) {
    for (int i = 1, j; i < n; i++) {
        int key = v[i];
        for (j = i - 1; j >= 0 && less(key, v[j]); j--) v[j + 1] = v[j];
        v[j + 1] = key;
    }
}

static void quick_sort(int v[], int n) {
    if (n < 2) return;
    int last = 0;
    for (int i = 1; i < n; i++)
        if (less(v[i], v[0]) && ++last != i) SWAP(int, v[last], v[i]);
    SWAP(int, v[0], v[last]);
    quick_sort(v, last);
    quick_sort(v + last + 1, n - last - 1);
}

static void merge_sort(int *v, int n) {
    if (n < 2) return;
    int half = n / 2, left[half], i = 0, j = half, k = 0;
    merge_sort(v, half);
    merge_sort(v + half, n - half);
    memcpy(left, v, sizeof left);
    while (i < half) v[k++] = j < n && less(v[j], left[i]) ? v[j++] : left[i++];
}

static int compare(const void *a, const void *b) { return comparisons++, *(int *)a - *(int *)b; }
static void library_sort(int *v, int n) { qsort(v, n, sizeof *v, &compare); }

static const struct {
    const char *name;
    void (*run)(int *, int);
} sorts[] = {NAMED(insertion), NAMED(quick), NAMED(merge), NAMED(library)};

int main(void) {
    int data[101], copy[COUNT(data)];
    for (unsigned i = 0; i < COUNT(data); i++) data[i] = rand() % 1000;
    for (unsigned i = 0; i < COUNT(sorts); i++) {
        comparisons = 0;
        (*sorts[i].run)(memcpy(copy, data, sizeof data), COUNT(copy));
        printf("%-10s%6lu  %d %d %d\n", sorts[i].name, comparisons, *copy, copy[50], copy[100]);
    }
}
