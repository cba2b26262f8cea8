#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUCKETS 17

struct entry {
    struct entry *next;
    char *word;
    int count;
} *table[BUCKETS];
int distinct;

unsigned long hash(const unsigned char *text) {
    unsigned long h = 5381;
    int c;
    while ((c = *text++)) h = (h << 5) + h + c;
    return h;
}

void count(const char *word) {
    struct entry **bucket = table + hash((const unsigned char *)word) % BUCKETS, *e;
    for (e = *bucket; e != NULL; e = e->next)
        if (strcmp(e->word, word) == 0) break;
    if (e == NULL) {
        e = malloc(sizeof(*e));
        e->word = strdup(word);
        e->count = 0;
        e->next = *bucket;
        *bucket = e;
        distinct++;
    }
    e->count++;
}

int by_count(const void *a, const void *b) {
    return (*(struct entry *const *)b)->count - (*(struct entry *const *)a)->count;
}

int main(void) {
    char word[32];
    int c, length = 0, n = 0;
    while ((c = getchar()) != EOF) {
        if (isalpha(c) && length < 31) word[length++] = tolower(c);
        else if (length > 0) {
            word[length] = '\0';
            count(word);
            length = 0;
        }
    }
    struct entry *all[distinct];
    for (int i = 0; i < BUCKETS; i++)
        for (struct entry *e = table[i]; e; e = e->next) all[n++] = e;
    qsort(all, n, sizeof all[0], by_count);
    for (int i = 0; i < n; i++) {
        printf("%7d %s\n", all[i]->count, all[i]->word);
        free(all[i]->word);
        free(all[i]);
    }
}
