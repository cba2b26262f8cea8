// An array is bounded by its own length, even where another part of its object lies beyond.
struct record { char name[4]; char tags[2][3]; int after; } r;
int grid[2][3], three = 3;
// %%
grid[0][three] // error: OutOfBounds
// %%
grid[three - 1][0] // error: OutOfBounds
// %%
r.name[three + 1] = 0; // error: OutOfBounds
// %%
char *inside = &r.name[three];
inside[1] // error: OutOfBounds
// %%
strcpy(r.tags[1], "abc"); // error: OutOfBounds
// %%
{ int sized[three]; sized[three] = 0; } // error: OutOfBounds
// %%
int second(int count, ...) {
    va_list list;
    va_start(list, count);
    va_arg(list, int);
    return va_arg(list, int); // error: OutOfBounds
}
second(1, 5)
// %%
struct record *none = NULL;
none->after // error: NullPointer
// %% a computed jump needs the address of a label
{ int n; goto *(void *)&n; } // error: OutOfBounds: not the address of a label
