// Type errors say what to write instead.
struct point { int x, y; } corner, *p = &corner, **pp = &p, many[2];
int n, list[3];
char name[8];
const int fixed = 1;
void nothing(void) {}
int square(int n) { return n * n; }
// %%
p.x // error: TypeError: write `->x` in place of `.x`
// %%
corner->x // error: TypeError: write `.x` in place of `->x`
// %%
pp->x // error: TypeError: `(*pointer)->x`
// %%
many.x // error: TypeError: Choose an element first
// %%
name = "text"; // error: TypeError: use `strcpy`
// %%
fixed = 2; // error: TypeError: it is `const`
// %%
const struct point *view = p;
view->x++; // error: TypeError: it is `const`
// %%
if (n + 1 = 2) ; // error: TypeError: use `==`
// %%
int *q = n; // error: TypeError: put `&` before it
// %%
n = list; // error: TypeError: put `*` before it
// %%
char c = "a"; // error: TypeError: Double quotes make a string
// %%
{ char word[] = "a"; isalpha(word); } // error: TypeError: For one character of a string
// %%
name + name // error: TypeError: use `strcat`
// %%
5.0 % 2 // error: TypeError: use `fmod`
// %%
corner == corner // error: TypeError: member by member
// %%
while (corner) ; // error: TypeError: A condition must be a number or a pointer
// %%
*n // error: TypeError: only a pointer can follow `*`
// %%
n[0] // error: TypeError: only an array or a pointer can be indexed
// %%
list[1.0] // error: TypeError: An index must be an integer
// %%
&(n + 1) // error: TypeError: has no address
// %%
{ register int r; &r; } // error: TypeError: `register` variable has no address
// %%
n = nothing(); // error: TypeError: has no value to use
// %%
n = *malloc(4); // error: TypeError: Cast the `void *`
// %%
square(1, 2) // error: TypeError: takes 1 argument, but this call gives 2
// %%
square(corner) // error: TypeError: needs `int` as argument 1
// %%
n(1) // error: TypeError: cannot be called
// %%
(double)p // error: TypeError: cannot be cast
// %%
n ? p : 1.5 // error: TypeError: must agree
// %%
struct loop { struct loop inner; }; // error: TypeError: not defined yet
// %%
int grid[2][] = {{1}}; // error: TypeError: Only the first length
// %%
int negative[-1]; // error: TypeError: cannot have -1 elements
// %%
{ int sized[n] = {0}; } // error: TypeError: cannot have an initial value
// %%
void f(int k) { static int s = k; } // error: TypeError: must be a constant
// %%
switch (n) { case 1: case 2 - 1: ; } // error: TypeError: already has a case for 1
// %%
switch (n) { case n: ; } // error: TypeError: must be an integer constant
// %%
switch (name) {} // error: TypeError: needs an integer or a character
// %%
int g(int);
long g(int n) { return n; } // error: TypeError: which is not its type
// %%
struct flags { unsigned on : 33; }; // error: TypeError: 1 to 32 bits wide
// %%
_Static_assert(sizeof(int) == 2, "small ints"); // error: AssertionFailed: small ints
// %%
void clear(int **rows);
int matrix[2][3];
clear(matrix); // error: TypeError: Declare it as `int (*)[3]`
// %%
struct size { int x, y; } *other = p; // error: TypeError: the cast `(struct size *)`
