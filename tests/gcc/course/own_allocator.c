#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct header {
    struct header *next;
    size_t size;
    int is_free;
} Header;

static _Alignas(16) char arena[512];
static Header *first;

void *take(size_t size) {
    if (!first) *(first = (Header *)arena) = (Header){NULL, sizeof arena - sizeof(Header), 1};
    size = (size + 7) & ~(size_t)7;
    for (Header *h = first; h; h = h->next) {
        if (!h->is_free || h->size < size) continue;
        if (h->size > size + sizeof *h) {
            Header *rest = (Header *)((uintptr_t)(h + 1) + size);
            *rest = (Header){h->next, h->size - size - sizeof *h, 1};
            h->next = rest;
            h->size = size;
        }
        h->is_free = 0;
        return h + 1;
    }
    return NULL;
}

void give_back(void *block) {
    ((Header *)block)[-1].is_free = 1;
    for (Header *h = first; h; h = h->next)
        while (h->is_free && h->next && h->next->is_free) {
            h->size += sizeof *h + h->next->size;
            h->next = h->next->next;
        }
}

void map(void) {
    for (Header *h = first; h; h = h->next)
        printf("[%td: %zu %s] ", (char *)h - arena, h->size, h->is_free ? "free" : "used");
    puts("");
}

int main(void) {
    char *a = take(10), *b = strcpy(take(40), "1234 apples"), *c = take(100);
    int n;
    sscanf(b, "%d", &n);
    map();
    give_back(a);
    give_back(b);
    map();
    printf("%d %d %p\n", n, take(60) == a, take(400));
    give_back(c);
    map();
}
