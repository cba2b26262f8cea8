// A later cell may define any name again, as anything.
int step(int n) { return n + 1; }
int twice(int n) { return step(step(n)); }
int through_pointer(int n) { int (*f)(int) = step; return f(n); }
// %% existing callers use the new function
int step(int n) { return n * 10; }
twice(1) + through_pointer(2) // value: 120
// %% a call that no longer fits fails when it runs
double step(double x, double y) { return x + y; }
// %%
twice(1)
// error: TypeError
// %% the name may become something else, and a function again
typedef long step;
step distance = 5;
// %%
int step(int n) { return -n; }
twice(3) + distance // value: 8
// %% a prototype waits for a later cell
int later(void);
extern int setting;
int early(void) { return later() + setting; }
// %%
early()
// error: NameError: later
// %%
int later(void) { return 7; }
int setting = 1;
// %% and repeating it forgets nothing
int later(void);
extern int setting;
early() + setting // value: 9
// %% a variable of unchanged type keeps its address
int count = 1, list[] = {1, 2};
int *at_count = &count, *at_list = list;
// %%
int count = count + 10, list[] = {3, 4};
*at_count + *at_list // value: 14
// %% and starts from zero if it has no value
int count;
*at_count // value: 0
// %% one of another type is a new variable
count = 6;
// %%
double count = 0.5;
int list[] = {7, 8, 9};
*at_count + count + *at_list // value: 9.5
// %% within one cell, C's rules hold
int once = 1;
int once = 2; // error: NameError: defined twice
// %% a static local starts again with its function
int ticket(void) { static int n = 1; return n++; }
ticket(); ticket() // value: 2
// %%
ticket() // value: 3
// %%
int ticket(void) { static int n = 1; return n++; }
ticket() // value: 1
