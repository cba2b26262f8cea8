// Using a value that was never set is a fault. Merely moving its bytes is not.
int pick(int set) {
    int n;
    if (set) n = 1;
    return n;
}
pick(1) // value: 1
// %%
pick(0)
// error: Uninitialized
// %% each turn of a loop has a new variable
for (int i = 0; i < 2; i++) {
    int n;
    if (i == 0) n = 1;
    n++; // error: Uninitialized
}
// %% a jump may skip an initial value
switch (1) {
    int skipped = 5; // warning: never runs
case 1:
    printf("%d", skipped); // error: Uninitialized
}
// %% a missing result matters only if it is used
int forgetful(void) {}
forgetful();
// %%
forgetful() + 1 // error: Uninitialized
// %%
{ int unused; (void)unused; }
// %%
int copy_then_use(void) {
    char from[2], to[2];
    from[0] = 'a';
    for (int i = 0; i < 2; i++) to[i] = from[i];
    putchar(to[0]); // expect: a
    return to[1]; // error: Uninitialized
}
copy_then_use()
// %% closing a gap may move one element too many, which matters only if that one is used
int remove_first(int wanted) {
    int items[4];
    for (int i = 0; i < 3; i++) items[i] = i;
    for (int i = 0; i < 3; i++) items[i] = items[i + 1];
    return items[wanted]; // error: Uninitialized
}
printf("%d\n", remove_first(1)); // expect: 2
remove_first(2);
// %% a parameter that the function sets for itself
int area(int side, int result, int ignored) {
    if (side > 0) result = side * side + 0 * sizeof result;
    return result; // error: Uninitialized
}
int measure(int side) {
    int result, other, never_read = other;
    never_read = result;
    return area(side, result, other);
}
printf("%d\n", measure(3)); // expect: 9
measure(0);
// %% any other argument is checked where it is passed
int doubled(int n) { return 2 * n; }
{ int n; doubled(n); } // error: Uninitialized
// %% an ignored argument may be any object
int first(int used, int ignored, int also_ignored) { return used; }
{ int n, pair[2], *p = &n; printf("%d\n", first(4, n, pair[1])); } // expect: 4
// %% a number may move to the same member of another struct
struct entry { int key, count; struct entry *next; } *entries = malloc(2 * sizeof *entries);
entries[1].key = 5;
entries[0].key = entries[1].key;
entries[0].count = entries[1].count;
entries[0].key // value: 5
// %%
entries[0].count + 1 // error: Uninitialized
// %%
entries[0].key = entries[1].count; // error: Uninitialized
// %%
entries[0].next = entries[1].next; // error: Uninitialized
