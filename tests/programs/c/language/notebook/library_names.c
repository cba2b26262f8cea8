// A program may use the library's names for its own things, and the library does not notice.
typedef enum { false, true } bool;
int time = 3, div = 4;
int show(int n) { return n + true; }
show(time + div) // value: 8
// %%
void *memcpy(void *to, const void *from, unsigned long size) { return 0; }
typedef char size_t;
int ascending(const void *a, const void *b) { return *(int *)a - *(int *)b; }
int values[] = {3, 1, 2};
qsort(values, 3, sizeof(int), ascending);
values[0] * 10 + sizeof(size_t) // value: 11
// %% a prototype with no definition means the library's function
int toupper(int);
toupper('a') // value: 65
// %% unless it is plainly for another
int remove(int *list, int value);
int drop(void) { return remove(values, 2); }
// %%
int remove(int *list, int value) { return list[value]; }
drop() // value: 3
// %%
fork() // error: Unsupported: `fork`
