// Enums, typedef names that other names hide, tags in blocks, and GNU's common extensions.
#include <stdio.h>

#define LARGER(a, b) ({ typeof(a) first = (a), second = (b); first > second ? first : second; })
#define KIND(x) _Generic((x), int: "int", double: "double", char *: "string", default: "other")

typedef enum { false, true } bool;
typedef enum suit Suit;
enum suit { CLUBS = -1, HEARTS, SPADES = HEARTS + 10, };
typedef int Count, Triple[3];
struct box { int inside; };
_Static_assert(sizeof(Triple) == 3 * sizeof(int), "three ints");

int abs(int n) { return n + 1000; }
int puts(const char *);

int main(void) {
    Suit suit = CLUBS;
    bool done = suit++ < 0;
    printf("%d %d %d %d\n", suit, SPADES, done, (bool)-1 > 0);
    const Triple triple = {1, 2, 3};
    {
        Count Count = 4;
        struct box { char inside[7]; } box;
        printf("%d %d\n", Count * triple[1], (int)sizeof box);
    }
    Count *none = 0;
    long unsigned static int odd_order;
    printf("%d %d %lu\n", (int)sizeof(struct box), !none, odd_order);
    int n = 1;
    printf("%d ", LARGER(n++, LARGER(0, -3)));
    printf("%d %d %d\n", (int)sizeof n++, n, (int)_Alignof(short));
    printf("%s %s %s %s\n", KIND('a'), KIND(1 + 1.0), KIND("s"), KIND(1.0f));
    int (*own)(int) = abs;
    printf("%d\n", own(1));
    return puts("end") < 0;
}

// expect: 0 10 1 1
// expect: 8 7
// expect: 4 1 0
// expect: 1 4 2 2
// expect: int double string other
// expect: 1001
// expect: end
// exit: 0
