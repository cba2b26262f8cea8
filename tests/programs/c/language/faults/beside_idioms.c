// %% A bit beside one that was set has no value.
unsigned char *map = malloc(2);
map[0] |= 1;
if (map[0] & 2) puts("set"); // error: Uninitialized: It has 8 bits, and a value was given to only 1 of them.
// %%
if (map[0] >> 7 & 1) puts("set"); // error: Uninitialized
// %% Nor has the whole of a word, and a flip needs the old value.
struct options { unsigned flags; } *options = malloc(sizeof *options);
options->flags |= 4;
printf("%u\n", options->flags); // error: Uninitialized
// %%
options->flags ^= 1; // error: Uninitialized
// %%
{ int flags; flags |= 1; } // error: Uninitialized
// %% An array that runs on ends with its block.
struct text { int length; char letters[4]; } *text = malloc(sizeof *text + 8);
text->letters[11] = 0;
text->letters[12] = 0; // error: OutOfBounds
// %%
text->letters[-1] = 0; // error: OutOfBounds
// %% In an array of structs it does not run on.
struct pupil { int year, mark; char name[8]; } *class = malloc(3 * sizeof *class);
strcpy(class->name, "Wolfeschlegel"); // error: OutOfBounds
// %%
class[0].name[8] = 0; // error: OutOfBounds
// %% Not with a byte to spare, nor if the program adds to that size for another purpose.
size_t after(size_t offset) { return offset + sizeof(struct pupil); }
class = realloc(class, 3 * sizeof *class + 1);
class->name[8] = 0; // error: OutOfBounds
// %%
struct pupil *pair = calloc(2, sizeof *pair);
strcpy(pair->name, "Wolfeschlegel"); // error: OutOfBounds
// %% Hashing an address does not excuse a leak.
{ uintptr_t p = (uintptr_t)malloc(4); int bucket = (p ^ p >> 4) % 7; } // warning: leaked
// %% A constant that is aligned more strictly than the stack.
void write_aligned(void) {
    _Alignas(64) const int limit = 1;
    *(int *)&limit = 2; // error: ReadOnly
}
write_aligned();
// %%
void write_in_loop(void) {
    for (int i = 0; i < 3; i++) {
        _Alignas(64) const int pair[2] = {i, i};
        switch (i) {
        case 2: memset((void *)pair, 0, sizeof pair); // error: ReadOnly
        default: printf("%d\n", pair[1]);
        }
    }
}
write_in_loop();
// expect: 0
// expect: 1
// %%
{ int n = 2; const int empty[n]; *(int *)empty = 1; } // error: ReadOnly
// %%
{ const int *unnamed = &(const int){1}; *(int *)unnamed = 2; } // error: ReadOnly
