#include <stdio.h>
#include <stdlib.h>

// input: 5
// input:
// input: 6 seven
// input: a line that is long
// input: one:two
int main(void) {
    int a, b, n = scanf("%d %d", &a, &b);
    char line[8], *grown = NULL;
    size_t capacity = 0;
    printf("%d: %d %d\n", n, a, b); // expect: 2: 5 6
    // A failed conversion leaves the offending text unread.
    n = scanf("%d", &a);
    printf("%d %c\n", n, getchar()); // expect: 0 s
    ungetc('S', stdin);
    printf("%s", fgets(line, sizeof line, stdin)); // expect: Seven
    printf("[%s]\n", fgets(line, sizeof line, stdin)); // expect: [a line ]
    n = getline(&grown, &capacity, stdin);
    printf("%d %zu %s", n, capacity, grown); // expect: 13 120 that is long
    getdelim(&grown, &capacity, ':', stdin);
    n = fread(line, 2, 2, stdin);
    printf("%s %d %.3s\n", grown, n, line); // expect: one: 2 two
    printf("%d ", feof(stdin));
    printf("%d ", getchar());
    printf("%d ", feof(stdin) != 0);
    printf("%d %d\n", scanf("%d", &a), fgets(line, sizeof line, stdin) == NULL);
    // expect: 0 -1 1 -1 1
    free(grown);
}
