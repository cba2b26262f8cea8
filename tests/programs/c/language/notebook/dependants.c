// What depends on a definition is compiled again when it changes. No statement runs again.
int marks[3] = {1, 2, 3};
int total(void) { int sum = 0; for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) sum += marks[i]; return sum; }
int twice(void) { return 2 * total(); }
int shadowing(double marks) { return marks; }
puts("once"); // expect: once
// %%
int marks[4] = {10, 20, 30, 40};
twice() // value: 200
// remark: Brought `total` up to date.
// %% a new value alone changes nothing else
int marks[4] = {1};
twice() // value: 2
// no remark
// %% a struct behind a typedef
// reset
typedef struct node Node;
// %%
struct node { int value; Node *next; };
// %%
Node *push(Node *list) { Node *added = calloc(1, sizeof *added); added->next = list; return added; }
struct queue { Node first; int length; } queue = {.length = 3};
// %%
int length(void) { static int calls; return queue.length + 10 * ++calls; }
Node *top = push(NULL), *spare = NULL;
void *still_held = top;
int untouched = 1;
untouched++, queue.length++, length() // value: 14
// %% the cell's own statements see it all up to date
struct node { int value; int count; Node *next; };
queue.first.count = 7;
printf("%d %d %d\n", length(), queue.first.count, untouched); // expect: 23 7 2
// remark: Brought `Node`, `push`, `struct queue` and `length` up to date. `queue` and `spare` start again from their initial values. `top` has no value until you run test again.
// %%
top->count // error: Uninitialized: Its type has changed, so it lost its value. Run test again.
// %%
top = push(NULL);
top->count // value: 0
// %% the order in which the definitions last ran does not matter
// reset
#define SIZE 2
struct inner { char bytes[SIZE]; struct outer *owner; };
struct outer { struct inner inner; };
// %%
struct inner { char bytes[SIZE]; struct outer *owner; };
// %%
#define SIZE 9
struct outer whole = {.inner.owner = &whole};
sizeof whole.inner.owner->inner.bytes // value: 9
// %% a constant initial value follows, and a variable whose own stays the same is left alone
// reset
#define LIMIT 3
int limit = LIMIT * 2, count = 0, *at = &count;
const char *name = LIMIT > 5 ? "large" : "small";
int computed = (puts("computed"), LIMIT); // expect: computed
count = 5;
// %%
#define LIMIT 10
printf("%d %d %s %d\n", limit, *at, name, computed); // expect: 20 5 large 3
// remark: `limit` and `name` start again from their initial values.
// %% only what is still the newest comes back
int count = 8;
// %%
#define LIMIT 1
limit + count // value: 10
// %% a length that came from a variable
// reset
typedef char Item;
int rows = 3;
Item items[rows];
const int columns = 2;
// %%
int row[columns];
// %%
typedef int Item;
const int columns = 5;
sizeof items + sizeof row // value: 32
// %% a heading that another function saw first
// reset
typedef int Number;
int caller(void) { return half(5) * 2; }
Number half(int n) { return n / 2.0; }
// %%
typedef double Number;
caller() // value: 5
// %% a warning is given if it is new
// reset
int count;
void report(void) { printf("%d", count); if (count = 0) return; } // warning: This `=` assigns
// %%
long long count;
// warning: `%d`
