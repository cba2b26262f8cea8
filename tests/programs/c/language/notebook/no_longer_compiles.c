// What a change breaks fails when it is used, with the reason.
struct pt { int x, y; };
// %%
int width(void) { struct pt p = {3, 4}; return p.x; }
int area(int wanted) { return wanted ? width() : 0; }
struct pt corner = {.x = 1};
int left(void) { return sizeof corner; }
// %%
struct pt { int left, top; };
area(0) // value: 0
// remark: `corner` (test), `width` (test) and `left` (test) no longer compile.
// %%
area(1)
// error: NameError: `width` no longer compiles: `struct pt` has no member named `x`.
// %%
corner // error: NameError: `corner` no longer compiles
// %% the first cause is the one that is named
left()
// error: NameError: `corner` no longer compiles
// %% it all comes back with the member
struct pt { int y, x; };
area(1) + corner.x + left() // value: 13
// %% a type that cannot be laid out
// reset
#define COUNT 2
struct box { int items[COUNT]; };
typedef struct box Box;
int first(Box box) { return box.items[0]; }
// %%
#define COUNT -1
// %%
Box box;
// error: TypeError: `struct box` no longer compiles: an array cannot have -1 elements.
// %%
#define COUNT 3
first((Box){{4}}) + sizeof(Box) // value: 16
// %% text that cannot even be parsed
// reset
#define ONE 1
int one(void) { return ONE; }
int (*stored)(void); stored = one;
// %%
#define ONE (
// %%
stored()
// error: SyntaxError: `one` no longer compiles
// %% a name that it lacks may come later
#define ONE unit
// %%
int unit = 1;
stored() // value: 1
// remark: Brought `one` up to date.
// %% a prototype that is edited before its definition
// reset
int scale(int n);
int use(void) { return scale(2); }
// %%
int scale(int n) { return n * 2; }
// %%
long long scale(long long n);
use()
// error: TypeError: `scale` no longer compiles
// %%
long long scale(long long n) { return n * 3; }
use() // value: 6
