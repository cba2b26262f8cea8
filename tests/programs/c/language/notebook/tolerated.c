// What gcc only warns about still runs.
int x, *p = &x, row[3] = {7, 8, 9};
char *c = (char *)&x, name[] = "a";
void *any = row;
// %%
int two[2] = {1, 2, 3}; // warning: `int[2]` has no room for this value
printf("%d %d\n", c == p, two[1]); // warning: This compares `char *` with `int *`
// expect: 1 2
// %%
struct { int a; union { int b; char c; } u; } s = {1, {2, 3}, 4}; // warning: no room
int one = {5, 6}; // warning: `int` has no room
s.u.b + one // value: 7
// %%
char word[2] = "long"; // warning: it needs 5 elements
word[1] // value: 'o'
// %%
name[0] == "a" // warning: `"a"` is not `'a'`
// value: 0
// %%
p != 5 && p > 0 // warning: put `*` before it
// value: 1
// %%
*(int *)&any[4] // warning: this index counts bytes
// value: 8
// %%
struct last { int; int kept } last; // warning: it adds no member
// warning: A `;` is missing after this member
sizeof last // value: 4
// %%
typedef struct tag { int n; }; // warning: no name to declare
extern int given = 1; // warning: `extern` does nothing
typedef __attribute__((packed)) struct { char c; int n; } Loose; // warning: `packed` does nothing
sizeof(Loose) // value: 8
// %%
char narrow = 300; // warning: 300 does not fit in `char`
struct { unsigned low : 3; } bits = {9}; // warning: 9 does not fit in 3 bits
narrow + bits.low // value: 45
// %%
unsigned char all = -1, high = 0xff;
signed char wrapped = 200;
int mask = 0x80000000;
all + wrapped // value: 199
// %%
(int)1e30 // warning: `1e30` does not fit in `int`
// value: 2147483647
// %%
(short)p; // warning: An address does not fit in `short`
// %%
puts("\d"); // warning: `\d` means nothing
// expect: d
'ab' // warning: more than one `char`
// value: 24930
// %%
18446744073709551617 // warning: too large for any integer type
// value: 1
// %%
int *escape(void) { int local[2]; return &local[1]; } // warning: ends with the call
int half(int n) { return n / 0; } // warning: divides by zero
// %%
#include <stdio.h>; // warning: The rest of this line is ignored
#ident "version 1"
// %%
int count = -1;
malloc(count * sizeof(int)) // warning: `malloc` is given -4
// value: NULL
// %% What can only go wrong faults when it is reached.
int small(int count, ...) {
    va_list rest;
    va_start(rest, count);
    return count ? va_arg(rest, char) : 0; // warning: must ask for that
}
small(0) // value: 0
// %%
small(1, 'a')
// error: TypeError: `char` is passed through `...` as `int`
// %%
char letter = 'a';
switch (letter) {
    int skipped = 1; // warning: This never runs
case 200: break; // warning: `char` is never 200
}
