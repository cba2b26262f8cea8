// An implicit free list with a header and a footer on each block, in pages from mmap.
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define WORD(p) (*(unsigned *)(p))
#define SIZE(p) (WORD(p) & ~7u)
#define USED(p) (WORD(p) & 1)
#define HEADER(p) ((char *)(p) - 4)
#define NEXT(p) ((char *)(p) + SIZE(HEADER(p)))
#define PREVIOUS(p) ((char *)(p) - SIZE((char *)(p) - 8))

static char *first;

static void mark(char *block, unsigned size, int used) {
    WORD(HEADER(block)) = WORD(block + size - 8) = size | used;
}

static void *take(unsigned size) {
    size = (size + 15) / 8 * 8;
    for (char *each = first; SIZE(HEADER(each)); each = NEXT(each)) {
        unsigned room = SIZE(HEADER(each));
        if (USED(HEADER(each)) || room < size) continue;
        mark(each, room - size < 16 ? room : size, 1);
        if (room - size >= 16) mark(NEXT(each), room - size, 0);
        return each;
    }
    return NULL;
}

static void give(char *block) {
    unsigned size = SIZE(HEADER(block));
    if (!USED(HEADER(NEXT(block)))) size += SIZE(HEADER(NEXT(block)));
    if (!USED(block - 8)) size += SIZE(block - 8), block = PREVIOUS(block);
    mark(block, size, 0);
}

static void list(void) {
    for (char *each = first; SIZE(HEADER(each)); each = NEXT(each))
        printf("%c%u ", "-+"[USED(HEADER(each))], SIZE(HEADER(each)));
    putchar('\n');
}

int main(void) {
    size_t size = getpagesize();
    char *page = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) return 1;
    printf("aligned %d, zero %d\n", (unsigned long)page % size == 0, page[size - 1] == 0);
    WORD(page) = WORD(page + size - 4) = 1;
    mark(first = page + 8, size - 8, 0);
    char *a = strcpy(take(10), "kept"), *b = take(100), *c = take(1000), *d = take(5);
    list();
    give(b), give(d), list();
    give(c), list();
    printf("%s %d\n", a, take(5000) == NULL);
    return munmap(page, size);
}
