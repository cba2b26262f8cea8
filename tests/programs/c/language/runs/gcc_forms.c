// What gcc 14 builds without a word, though the standard does not have it.
#include <stddef.h>
#include <stdio.h>

#define FIND(wanted, row) ({ __label__ done; int at = 0; while (at < 3) { if (row[at] == wanted) goto done; at++; } at = -1; done: at; })
#define LARGER(a, b) ({ __auto_type first = (a); __auto_type second = (b); first > second ? first : second; })

union number { int whole; double real; };
union nothing {};
struct point { int x, y;; int row[3]; };
enum level : unsigned char { LOW, HIGH = 200 };
const struct point origin = {x: 3, y: 4, row: {[1] 8}};
int copied = origin.row[1];
typedef void Nothing;

int corner(int n, int square[*][*]);
[[nodiscard]] int corner(int n, int square[n][n]) {
    return square[n - 1][n - 1];
}

int main(Nothing) {
    int row[] = {5, 6, 7}, n = 2;
    printf("%d %d %g\n", FIND(6, row), FIND(9, row), LARGER(n, 2.5)); // expect: 1 -1 2.5
    printf("%g %d %d\n", ((union number)1.5).real, ((struct point)origin).y, copied); // expect: 1.5 4 8
    printf("%d %d", (int)sizeof(void), (int)sizeof main);
    printf(" %d %d\n", (int)sizeof(union nothing), (int)sizeof(enum level)); // expect: 1 1 0 1
    int square[n][n] = {};
    printf("%d %d\n", corner(n, square), (int)offsetof(struct point, row[n])); // expect: 0 16
    printf("%d %d", __builtin_types_compatible_p(int *, typeof(row)), __builtin_constant_p(2 * 3));
    printf(" %d\n", (int)sizeof __builtin_choose_expr(1, 'a', 1.5)); // expect: 0 1 4
    unsigned long long most = -1, product;
    printf("%d", __builtin_mul_overflow(most, most, &product));
    printf(" %llu %d", product, __builtin_add_overflow(2147483647, n, row));
    printf(" %d %d %d\n", row[0], __builtin_sub_overflow(n, 1, &product), __builtin_ffs(12)); // expect: 1 1 1 -2147483647 0 3
    for (static int turns = 2; turns; turns--) n++;
    if (n < 0) printf("%d\n", 1.5); // warning: For `double`, write `%f`
    printf("%d\n", n); // expect: 4
}
