// Two files use the same names for their own macros, types, constants and statics.
#include <stdio.h>

int enqueue(int), dequeue(void);
long add_word(const char *);
int count = 1000;

int main(void) {
    const char *words[] = {"pear", "fig", "pear", "plum", "date"};
    for (int i = 0; i < 5; i++) printf("%d %ld %d\n", enqueue(i * i), add_word(words[i]), ++count);
    for (int i = 0; i < 4; i++) printf("%d\n", dequeue());
}
