// What gcc accepts from older books, with at most a warning.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int value;
    struct node *next;
} Node;

double scale();
first_year = 1978;
int greet() { puts("hello"); }

difference(a, b, text)
int a;
register b;
char *text;
{
    return a - b + text[0];
}

int widened(int, double), exact(char);
widened(c, x) char c; float x; { return c + x + sizeof c; }
exact(c) char c; { return c; }

void main() {
    Node second = {2, NULL}, first = {1};
    first.next = &second;
    for (Node *n = &first; n != NULL; n = n->next) printf("%d ", n->value);
    int grid[2][2] = {1, 2, 3, 4}, *cell = grid;
    char *byte = &grid[0][1], end = NULL;
    printf("%d %d %d %d\n", cell[3], *byte, end, (long long)sizeof grid);
    Node **list = (Node *)malloc(sizeof(Node *));
    free(list);
    greet(1);
    printf("%d %d %g\n", difference(first_year, 1976, "\1"), later(2), scale(1.5));
    printf("%d %d\n", widened(257, 2.5), exact(7));
    end ? puts("not reached") : exit(0);
}

int later(int n) { return n * 2; }
double scale(double x) { return x * 2; }

// expect: 1 2 4 2 0 16
// expect: hello
// expect: 3 4 3
// expect: 4 7
// exit: 0
// warning: One of these structs is never defined
// warning: `NULL` is a pointer
// warning: `greet` takes 0 arguments
// warning: `first_year` is declared with no type
// warning: `int (*)[2]`, but it is stored where `int *` is needed
// warning: `int *`, but it is stored where `char *` is needed
// warning: `%d` prints `int`, but this argument is `long long`
// warning: `Node *`, but it is stored where `Node **` is needed
