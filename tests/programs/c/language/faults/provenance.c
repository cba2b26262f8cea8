// %% An end pointer that is aligned stays with its own array, not the next one.
_Alignas(16) char pool[64]; char *top;
top = (char *)((uintptr_t)(pool + sizeof pool) & ~(uintptr_t)15) - 16;
strcpy(top, "hi"); puts(top); // expect: hi
// %% A block that only an integer holds has not leaked.
uintptr_t keep = (uintptr_t)malloc(4);
// %%
free((void *)keep); int *other = malloc(4); *other = 1;
*(int *)keep // error: UseAfterFree
// %% Nor has one that is held aligned, tagged, or as a wider integer.
uintptr_t align_up(uintptr_t address, uintptr_t to) { return (address + to - 1) & ~(to - 1); }
char *aligned = (char *)align_up((uintptr_t)malloc(100), 64);
uintptr_t tagged = (uintptr_t)malloc(8) | 1, flipped = (uintptr_t)malloc(8) ^ 2;
unsigned long long high = (uintptr_t)malloc(8) | 0xABCDULL << 48;
aligned[0] = 1;
*(int *)(uintptr_t)(high & 0xFFFFFFFFFFFF) = 2;
// %%
free((void *)(tagged & ~(uintptr_t)1)); int *successor = malloc(8); *successor = 1;
*(int *)(tagged - 1) // error: UseAfterFree
// %% The low bits of an address are only a number.
uintptr_t low = (uintptr_t)malloc(8) & 7; // warning: 8 bytes in 1 block leaked
// %% An overrun by way of an integer does not land in the neighbour.
int first[4], second[4];
*(int *)((uintptr_t)first + 20) = 1; // error: OutOfBounds: past the end of `first`
// %% A list linked by exclusive or.
struct link { uintptr_t both; long long value; } *ends[2];
for (int i = 1; i <= 5; i++) {
    struct link *added = malloc(sizeof *added);
    *added = (struct link){(uintptr_t)ends[1], i};
    if (ends[1]) ends[1]->both ^= (uintptr_t)added; else ends[0] = added;
    ends[1] = added;
}
uintptr_t previous = 0;
for (struct link *at = ends[0], *next; at; at = next) {
    printf("%lld", at->value); // expect: 12345
    next = (struct link *)(at->both ^ previous);
    previous = (uintptr_t)at;
    free(at);
}
// %% Pointers moved by the distance between two blocks.
int *before = calloc(4, sizeof(int)), *inside = before + 2;
uintptr_t was = (uintptr_t)before;
int *after = realloc(before, 400);
after[2] = 7;
*(int *)((uintptr_t)inside + ((uintptr_t)after - was))
    + *(int *)((uintptr_t)inside - (was - (uintptr_t)after)) // value: 14
// %% A pointer in a packed struct.
struct __attribute__((packed)) { char c; int *p, *q; } packed;
packed.p = malloc(4); packed.q = malloc(4); *packed.p = *packed.q = 1;
// %%
free(packed.p);
for (int i = 0; i < 4200; i++) free(malloc(4));
int *fresh = malloc(4); *fresh = 42;
*packed.p // error: UseAfterFree
// %%
*packed.q // value: 1
// %%
packed.q = NULL; // warning: 4 bytes in 1 block leaked
// %% The same on the heap.
struct __attribute__((packed)) chain { short kind; struct chain *next; } *head;
for (int i = 0; i < 3; i++) {
    struct chain *added = malloc(sizeof *added);
    added->next = head;
    head = added;
}
// %% Subtracting pointers.
struct { int a[2], b[2]; } pair;
(pair.b - pair.a) + ((char *)first - (char *)0 != 0) // value: 3
// %%
first - second != 0 // warning: subtracts a pointer into `second` from a pointer into `first`
// %% Aligning by dividing or shifting, and a tag that is shifted in.
uintptr_t divided = ((uintptr_t)malloc(100) / 16 + 1) * 16, shifted = (uintptr_t)malloc(8) >> 2 << 2;
unsigned long long boxed = (unsigned long long)(uintptr_t)malloc(8) << 1 | 1;
*(char *)divided = *(char *)(uintptr_t)(boxed >> 1) = 1;
// %%
free((void *)shifted); int *tenant = malloc(8); *tenant = 1;
*(int *)shifted // error: UseAfterFree
// %%
_Alignas(16) char arena[64], next_door[64];
char *limit = (char *)((uintptr_t)(arena + 64) / 16 * 16);
limit[-1] = 3; arena[63] // value: 3
