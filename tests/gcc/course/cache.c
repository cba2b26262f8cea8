#include <stdio.h>
#include <stdlib.h>

struct page {
    int number;
    struct page *newer, *older;
};

struct cache {
    struct page *newest, *oldest, *index[10];
    unsigned size, capacity, misses;
};

static void unlink_page(struct cache *c, struct page *p) {
    *(p->newer ? &p->newer->older : &c->newest) = p->older;
    *(p->older ? &p->older->newer : &c->oldest) = p->newer;
    c->size--;
}

static void touch(struct cache *c, int number) {
    struct page *p = c->index[number];
    if (p) unlink_page(c, p);
    else {
        c->misses++;
        if (c->size == c->capacity) {
            struct page *victim = c->oldest;
            unlink_page(c, victim);
            c->index[victim->number] = 0;
            free(victim);
        }
        if ((p = c->index[number] = malloc(sizeof *p)) == NULL) exit(EXIT_FAILURE);
        p->number = number;
    }
    p->newer = NULL;
    if ((p->older = c->newest)) p->older->newer = p;
    else c->oldest = p;
    c->newest = p;
    c->size++;
}

int main(void) {
    struct cache c = {.capacity = 3};
    for (const char *use = "3141592653589793"; *use; use++) {
        touch(&c, *use - '0');
        for (struct page *p = c.newest; p; p = p->older) printf("%d", p->number);
        putchar(' ');
    }
    printf("\n%u misses\n", c.misses);
    for (int i = 0; i < 10; i++) free(c.index[i]);
}
