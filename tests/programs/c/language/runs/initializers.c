// Braces left out, designators, strings, addresses in static data, and compound literals.
#include <stdio.h>

struct item { char name[4]; int sizes[2]; struct item *next; };
struct item chain[] = {{"one", {1}, &chain[1]}, "two", 2, 3, chain + 2, [2].sizes[1] = 9, NULL};
int sparse[] = {[4] = 5, 6, [1] = 2};
char exact[3] = "abc", braced[] = {"hi"}, words[][4] = {"ab", "cde"};
const int scale = 3;
int scaled = scale * 2, *into = &sparse[4], *literal = (int[]){7, 8};
int tentative;
int tentative = 4;
extern int tentative;

int next(void) {
    static int counter = 10, history[2];
    history[counter % 2] = counter;
    return ++counter + history[1];
}

int main(void) {
    for (struct item *it = chain; it; it = it->next)
        printf("%s:%d,%d ", it->name, it->sizes[0], it->sizes[1]);
    printf("%d %d %d\n", (int)(sizeof sparse / sizeof *sparse), sparse[1] + sparse[2], sparse[5]);
    printf("%.3s %s %s %d\n", exact, braced, words[1], (int)sizeof words);
    printf("%d %d %d %d\n", scaled, *into, literal[1], tentative);
    next();
    printf("%d\n", next());
    for (int turn = 0; turn < 2; turn++) {
        int grid[2][2] = {turn, 1, 2}, none[2] = {}, one = {1};
        char text[5] = "a";
        int *fresh = (int[2]){turn};
        printf("%d %d %d %d %d %d\n", grid[0][0], grid[1][1], none[1], one, text[4], fresh[1]);
        grid[1][1] = none[1] = text[4] = fresh[1] = 9;
    }
    return 0;
}

// expect: one:1,0 two:2,3 :0,9 6 2 6
// expect: abc hi cde 8
// expect: 6 5 8 4
// expect: 23
// expect: 0 0 0 1 0 0
// expect: 1 0 0 1 0 0
// exit: 0
