#include <stdio.h>

int counter = 10;

void by_value(int n) { n = 99; }
void by_pointer(int *n) { *n = 99; }
void aim(int **p, int *at) { *p = at; }
int *larger(int *a, int *b) { return *a > *b ? a : b; }
int twice(int n) { return 2 * n; }
int square(int n) { return n * n; }
int (*choose(int which))(int) { return which ? square : twice; }

int main(void) {
    int v[] = {10, 20, 30, 40, 50}, *p = v, **pp = &p, x = 1;
    char *words[] = {"stack", "heap", "static"}, **w = words;
    by_value(x);
    printf("%d ", x);
    by_pointer(&x);
    printf("%d\n", x);
    printf("%d ", *p++);
    printf("%d ", ++*p);
    printf("%d ", (*p)++);
    printf("%d ", *++p);
    printf("%d %d %d\n", p[-1], 2[v], *(*pp + 1));
    aim(pp, (int *)(&v + 1) - 1);
    *larger(p, &x) = -1;
    printf("%d %d %ld %ld\n", *p, x, p - v, (char *)p - (char *)v);
    printf("%s %c ", *w + 2, w[1][3]);
    printf("%s\n", *++w + 1);
    for (p = v + 4; p >= v; p--) printf("%d ", choose(*p % 20)(*p));
    {
        int counter = 1;
        {
            extern int counter;
            counter++;
        }
        printf("%d ", counter);
    }
    printf("%d\n", counter);
    return 256 + 7;
}
