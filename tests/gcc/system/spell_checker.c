// arguments: dictionary.txt essay.txt
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>

#define LONGEST 45
#define BUCKETS 11

typedef struct node {
    char word[LONGEST + 1];
    struct node *next;
} node;

static node *table[BUCKETS];

static unsigned hash(const char *word) {
    unsigned sum = 0;
    while (*word) sum = sum * 31 + tolower(*word++);
    return sum % BUCKETS;
}

static bool is_known(const char *word) {
    for (node *each = table[hash(word)]; each; each = each->next)
        if (strcasecmp(each->word, word) == 0) return true;
    return false;
}

int main(int argc, char *argv[]) {
    struct rusage before, after;
    getrusage(RUSAGE_SELF, &before);
    FILE *dictionary = fopen(argv[1], "r"), *text = fopen(argv[2], "r");
    char word[LONGEST + 1], c;
    while (fscanf(dictionary, "%45s", word) != EOF) {
        node *new = malloc(sizeof *new);
        strcpy(new->word, word);
        new->next = table[hash(word)];
        table[hash(word)] = new;
    }
    fclose(dictionary);
    int length = 0, words = 0;
    while (fread(&c, 1, 1, text)) {
        if (isalpha(c) || (c == '\'' && length > 0)) {
            word[length++] = c;
        } else if (isdigit(c)) {
            while (fread(&c, 1, 1, text) && isalnum(c)) {}
            length = 0;
        } else if (length > 0) {
            word[length] = '\0';
            if (!is_known(word)) printf("%s at byte %ld\n", word, ftell(text) - length - 1);
            words++, length = 0;
        }
    }
    printf("%d words; end %d, error %d\n", words, !!feof(text), ferror(text));
    fclose(text);
    for (int i = 0; i < BUCKETS; i++)
        for (node *next; table[i]; table[i] = next) next = table[i]->next, free(table[i]);
    getrusage(RUSAGE_SELF, &after);
    return after.ru_utime.tv_sec < before.ru_utime.tv_sec;
}
