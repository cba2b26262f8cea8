#include <ctype.h>
#include <stdio.h>
#include <string.h>

struct entry {
    char word[16];
    int count;
};

static struct entry table[8192];

static unsigned hash(const char *text) {
    unsigned value = 5381;
    while (*text) value = value * 33 + *text++;
    return value;
}

int main(void) {
    long letters = 0;
    int most = 0;
    for (int i = 0; i < 400000; i++) {
        char word[16];
        sprintf(word, "%d", i % 3001 * 37);
        strcat(word, "-th");
        for (size_t at = 0; at < strlen(word); at++) letters += isalpha(word[at]) != 0;
        unsigned slot = hash(word) % 8192;
        while (table[slot].count > 0 && strcmp(table[slot].word, word) != 0) slot = (slot + 1) % 8192;
        strcpy(table[slot].word, word);
        if (++table[slot].count > most) most = table[slot].count;
    }
    printf("%ld %d\n", letters, most);
    return 0;
}
