// Declarations, statements and a last expression stand at the top level, with no #include.
int total = 0, limit = abs(-4);
for (int i = 1; i <= limit; i++) total += i;
total // value: 10
// %% a `;` keeps the value from being shown
total + 1; // no value
// %% a loop's variable does not last
i // error: NameError
// %% nothing is shown for void
free(NULL) // no value
// %% values of each kind
'a' + 1.5 // value: 98.5
// %%
int primes[] = {2, 3, 5};
primes // value: {2, 3, 5}
// %%
struct point { int x, y; } corner = {1, 2};
corner // value: {x = 1, y = 2}
// %%
enum colour { RED, GREEN } light = GREEN;
light // value: GREEN
// %% macros and typedefs last
#define DOUBLE(x) ((x) * 2)
typedef unsigned char Byte;
// %%
Byte small = DOUBLE(200); // warning: 400 does not fit in `Byte`
small + 0 // value: 144
// %% the library's constants need no header
bool empty = NULL == 0 && true;
empty + EOF + (INT_MAX > 0) // value: 1
// %% a length may come from a variable that nothing has had the chance to change
const int rows = 2;
int columns = 3;
int grid[rows][columns];
sizeof grid / sizeof(int) // value: 6
// %%
int length = 3;
length++;
int stale[length]; // error: TypeError: must be a constant
// %% inside a block, any length will do
{ int n = total; int scratch[n]; printf("%d\n", (int)(sizeof scratch / sizeof(int))); } // expect: 10
// %% a compound literal at the top level lasts
int *pair = (int[]){total, 1};
// %%
pair[0] + pair[1] // value: 11
// %% a cell that does not compile changes nothing
total = 0;
int fresh = 1;
typedef int Byte;
missing(); // error: NameError
// %%
fresh // error: NameError
// %%
total + sizeof(Byte) // value: 11
// %% a cell that faults keeps what it did
int before = 1;
before = 2;
before /= total - 10; // error: DivideByZero
// %%
before // value: 2
// %% `return` ends the cell, as it would end the `main` that it came from
puts("go"); // expect: go
for (int i = 0; ; i++) if (i == 2) return i;
puts("never");
total // no value
// %%
return;
int main(void) { puts("never"); }
// %% show() needs no declaration
show() // no value
