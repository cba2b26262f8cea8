// A later cell may define any name again, as anything.
int step(int n) { return n + 1; }
int twice(int n) { return step(step(n)); }
int through_pointer(int n) { int (*f)(int) = step; return f(n); }
// %% existing callers use the new function
int step(int n) { return n * 10; }
twice(1) + through_pointer(2) // value: 120
// %% they are compiled again for another signature
double step(double x) { return x + 0.5; }
twice(1) // value: 2
// warning: `double (*)(double)`
// %% a call that no longer fits fails when it runs
double step(double x, double y) { return x + y; }
// warning: `double (*)(double, double)`
// %%
twice(1)
// error: TypeError
// %% the name may become something else, and a function again
typedef long step;
step distance = 5;
// %%
int step(int n) { return -n; }
twice(3) // value: 3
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
// %% one of another type is a new variable, and the old one is gone
int *taken; taken = &count;
// %%
double count = 0.5;
int list[] = {7, 8, 9};
count + *at_list // value: 7.5
// warning: `double *`
// %%
*taken // error: DanglingPointer: an old `count`, which a newer definition has replaced
// %% nothing may use the old one, even above the new
count = 1; // error: NameError: above its new definition
char count;
// %% a stored pointer follows the newest definition, and stays equal to its name
int one(void) { return 1; }
int (**table)(void) = malloc(2 * sizeof *table);
int promised(void);
table[0] = one, table[1] = promised;
// %%
table[1]() // error: NameError: `promised` is not defined
// %%
int one(void) { return 10; }
int promised(void) { return 5; }
int sum = 0;
for (int i = 0; i < 6; i++) sum += table[i % 2]();
sum + (table[0] == one) + (table[1] == promised) // value: 47
// no remark
// %%
int one = 1;
table[0]()
// error: NameError: `one` is no longer defined as a function
// %% a definition takes the place of the library's function
int distance_of(int n) { return abs(n); }
// %%
int abs(int n) { return 99; }
distance_of(-1) // value: 99
// %% a length is found afresh, whatever an earlier run said
extern int sizes[];
int sizes[] = {1, 2};
// %%
extern int sizes[];
int sizes[] = {1, 2, 3};
sizeof sizes // value: 12
// %% a declaration in a block finds a variable that a later cell defines
int peek(void) { extern int hidden; return hidden; }
// %%
int hidden = 8;
peek() // value: 8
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
