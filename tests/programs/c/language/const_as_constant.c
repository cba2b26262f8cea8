#include <stdio.h>

const unsigned int BUCKETS = 26;
const int LONGEST = 4, ROOM = LONGEST + 1;

struct entry { char word[ROOM]; struct entry *next; };
struct entry *table[BUCKETS];
enum { LAST = BUCKETS - 1 };

int main(void) {
    const int count = 3;
    int marks[count] = {7, 8};
    static char seen[count + LONGEST];
    printf("%d %d\n", (int)(sizeof table / sizeof *table), LAST); // expect: 26 25
    printf("%d %d\n", (int)sizeof table[0]->word, (int)sizeof seen); // expect: 5 7
    switch (marks[2] + 3) {
    case LONGEST: puts("longest"); break;
    case count: puts("count"); // expect: count
    }
}
