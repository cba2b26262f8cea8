#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { false, true } bool;

typedef struct Trie {
    struct Trie *next['z' - 'a' + 1];
    bool ends;
} Trie;

Trie *make(void) { return memset(malloc(sizeof(Trie)), 0, sizeof(Trie)); }

Trie *walk(Trie *at, const char *word) {
    for (; *word; word++) {
        Trie **next = &at->next[*word - 'a'];
        at = *next ? *next : (*next = make());
    }
    return at;
}

void list(Trie *at, char word[], int length) {
    if (at->ends) printf("  %.*s\n", length, word);
    for (char c = 'a'; c <= 'z'; c++)
        if (at->next[c - 'a']) {
            word[length] = c;
            list(at->next[c - 'a'], word, length + 1);
        }
}

void destroy(Trie *at) {
    for (int i = 0; at && i < 26; i++) destroy(at->next[i]);
    free(at);
}

int main(void) {
    char words[] = "stack, static, star,heap head  heading,st", prefix[16] = "sta";
    Trie *root = make();
    for (char *word = strtok(words, ", "); word; word = strtok(NULL, ", ")) walk(root, word)->ends = true;
    list(walk(root, prefix), prefix, strlen(prefix));
    list(root, prefix, 0);
    destroy(root);
}
