// A first-fit allocator that splits and joins blocks, and gives the last one back.
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct block {
    size_t size;
    struct block *previous, *next;
    long is_free;
} Block;

static Block *first;

static void *take(size_t size) {
    size = (size + 15) & ~(size_t)15;
    Block *each = first, *last = NULL;
    while (each && !(each->is_free && each->size >= size)) last = each, each = each->next;
    if (!each) {
        each = sbrk(0);
        if (sbrk(sizeof *each + size) == (void *)-1) return NULL;
        *each = (Block){size, last, NULL, 0};
        *(last ? &last->next : &first) = each;
    } else if (each->size >= size + sizeof *each + 16) {
        Block *rest = (Block *)((char *)(each + 1) + size);
        *rest = (Block){each->size - size - sizeof *each, each, each->next, 1};
        if (rest->next) rest->next->previous = rest;
        each->size = size, each->next = rest;
    }
    each->is_free = 0;
    return each + 1;
}

static void join(Block *block) {
    block->size += sizeof *block + block->next->size;
    if ((block->next = block->next->next)) block->next->previous = block;
}

static void give(void *data) {
    Block *block = (Block *)((uintptr_t)data - sizeof(Block));
    block->is_free = 1;
    if (block->next && block->next->is_free) join(block);
    if (block->previous && block->previous->is_free) join(block = block->previous);
    if (block->next) return;
    *(block->previous ? &block->previous->next : &first) = NULL;
    brk(block);
}

int main(void) {
    puts("The break, from where it starts:");
    char *start = sbrk(0), *held[16] = {0};
    unsigned seed = 1;
    for (int turn = 1; turn <= 400; turn++) {
        seed = seed * 1664525 + 1013904223;
        char **slot = &held[seed >> 28];
        if (*slot && **slot != slot - held) return 1;
        if (*slot) give(*slot), *slot = NULL;
        else *slot = memset(take(1 + seed % 300), slot - held, 1 + seed % 300);
        if (turn % 50 == 0) printf("%td\n", (char *)sbrk(0) - start);
    }
    for (int i = 0; i < 16; i++)
        if (held[i]) give(held[i]);
    printf("%td, and too much gives %d\n", (char *)sbrk(0) - start, sbrk(INTPTR_MAX) == (void *)-1);
}
