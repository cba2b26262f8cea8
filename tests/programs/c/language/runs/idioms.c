// Ways of using memory that look like mistakes and are not.
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void bitmaps(void) {
    unsigned char *bytes = malloc(4);
    unsigned long *words = malloc(2 * sizeof *words);
    int local[2];
    for (int i = 0; i < 30; i += 3) {
        if (i % 2) bytes[i / 8] |= 1 << i % 8;
        else bytes[i / 8] &= ~(1 << i % 8);
        if (i % 2) words[i / 16] = words[i / 16] | 1UL << i % 16;
        else words[i / 16] = ~(1UL << i % 16) & words[i / 16];
        local[i / 16] = (local[i / 16] & ~(3 << i % 16)) | i % 4 << i % 16;
    }
    for (int i = 0; i < 30; i += 3)
        printf("%d%d%d ", !!(bytes[i / 8] & 1 << i % 8), (int)(1 & words[i / 16] >> i % 16),
               local[i / 16] >> i % 16 & 3);
    puts("."); // expect: 000 113 002 111 000 113 002 111 000 113 .
    for (int i = 0; i < 8; i++) bytes[0] |= 1 << i;
    printf("%d\n", bytes[0]); // expect: 255
    free(bytes);
    free(words);
}

static void bits_of_a_pointer(void) {
    int *block = malloc(sizeof *block), ones = 0;
    struct { uintptr_t link; } tagged = {(uintptr_t)block};
    unsigned char copy[1 + sizeof block];
    memcpy(copy + 1, &block, sizeof block);
    for (size_t i = 0; i < 8 * sizeof block; i++) ones += copy[1 + i / 8] >> i % 8 & 1;
    tagged.link |= 1;
    printf("%d\n", ones > 0); // expect: 1
    free((void *)(tagged.link & ~(uintptr_t)1));
}

struct text { int length; char letters[4]; };
struct grid { long rows; struct { int cells[2][2]; } inner; };

static void arrays_that_run_on(void) {
    for (int length = 12; length < 15; length++) {
        struct text *text = malloc(sizeof *text + length - 4);
        strcpy(text->letters, "hello world");
        text->letters[length - 1] = '!';
        if (length == 14) puts(text->letters); // expect: hello world
        free(text);
    }
    struct grid *grid = malloc(offsetof(struct grid, inner) + 5 * sizeof(int[2]));
    grid->inner.cells[4][1] = 7;
    printf("%d\n", grid->inner.cells[4][1]); // expect: 7
    free(grid);
    struct text *texts[] = {malloc(offsetof(struct text, letters[12])),
                            calloc(1, (int)sizeof(struct text) * 1 + 8)};
    for (int i = 0; i < 2; i++) {
        strcpy(texts[i]->letters, "hello world");
        free(texts[i]);
    }
}

struct node { uintptr_t link; int value; };
static struct node *head;
static struct { unsigned long long tag : 16, address : 48; } high;
static struct { unsigned long long address : 48, tag : 16; } low;

static void scrambled_pointers(void) {
    for (int i = 1; i <= 6; i++) {
        struct node *added = malloc(sizeof *added);
        *added = (struct node){(uintptr_t)head, i};
        if (head) head->link ^= (uintptr_t)added;
        head = added;
    }
    int sum = 0;
    for (struct node *before = NULL, *at = head, *next; at; before = at, at = next) {
        sum += at->value;
        next = (struct node *)(at->link ^ (uintptr_t)before);
    }
    high.address = (uintptr_t)malloc(8);
    low.address = (uintptr_t)malloc(8);
    printf("%d\n", sum); // expect: 21
}

int main(void) {
    bitmaps();
    bits_of_a_pointer();
    arrays_that_run_on();
    scrambled_pointers();
}
