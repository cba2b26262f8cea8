// An array that grows item by item keeps its items, and its bounds follow its size.
// layout: x86-64
// %%
int *items = malloc(1 << 20), count = 1 << 18;
items[0] = 7;
for (int i = 0; i < 20000; i++) {
    int *grown = realloc(items, ++count * sizeof *items);
    if (grown != items) items = grown;
    items[count - 1] = i;
}
items[0] + items[count - 1] + items[1 << 18] // value: 20006
// %%
items[count] = 1; // error: OutOfBounds
// %%
for (int i = 0; i < 100; i++) items = realloc(items, --count * sizeof *items);
items = realloc(items, ++count * sizeof *items);
items[count - 1] // error: Uninitialized
// %% Each cell starts by moving it, so a stale pointer shows.
int *stale = items;
items = realloc(items, ++count * sizeof *items);
*stale // error: UseAfterFree
