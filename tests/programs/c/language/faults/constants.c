// %% No pointer writes to a `const` object, wherever it lives.
const char text[] = "abc";
strcpy((char *)text, "x"); // error: ReadOnly: `text`, which is a constant
// %%
const int limit = 3;
*(int *)&limit = 4; // error: ReadOnly: `limit`
// %%
{ const int local = 3; int *p = (int *)&local; (*p)++; } // error: ReadOnly: `local`
// %%
void change(const int n) { *(int *)&n = 1; } // error: ReadOnly: `n`
change(2);
// %%
int *table(void) { static const int values[] = {1, 2}; return (int *)values; }
table()[1] = 0; // error: ReadOnly: `values`
// %%
struct point { int x; char name[4]; };
struct point origin(void) { return (struct point){0, "o"}; }
const struct point fixed = origin();
memset((char *)fixed.name, 0, 1); // error: ReadOnly: `fixed`
// %% They get their values as any object does, and are read through pointers.
int total = 0;
for (int i = 0; i < 2; i++) {
    const struct point near = origin(), both[] = {origin(), {i}};
    const int *x = &both[1].x;
    total += *x + near.x + strlen(near.name);
}
total + strlen(text) + table()[1] // value: 8
// %% A pointer to `const` does not make its object one.
int open = 1; const int *view = &open;
*(int *)view = 2; open // value: 2
// %% Defined again.
const int limit = 5; limit // value: 5
// %%
int limit = 6; *&limit += 1; *(int *)(void *)&limit = 8; limit // value: 8
