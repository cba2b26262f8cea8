// Code follows the newest definition of a macro.
#define MAX 3
#define TWICE (MAX * 2)
enum colour { RED, GREEN };
int rate = 5;
// %%
int full(int n) { return n >= TWICE; }
int is_red(enum colour c) { return c == RED; }
int pay(int hours) { return hours * rate; }
// %%
#define MAX 10
enum colour { BLUE, RED, GREEN };
double rate = 7.5;
printf("%d %d %d\n", full(7), is_red(RED), pay(2)); // expect: 0 1 15
// remark: Brought `full`, `is_red` and `pay` up to date.
// %% the same text again changes nothing
#define MAX 10
// no remark
// %% within one cell, the order of directives holds
// reset
int base = 0;
#define N 1
int early(void) { return base + N; }
#undef N
#define N 2
int late(void) { return base + N; }
// %%
long base = 0;
early() * 10 + late() // value: 12
// %%
#define N 3
early() * 10 + late() // value: 13
// %% `#undef` is no new definition
#undef N
// %%
short base = 0;
late() // value: 3
// %% but a variable is
int N = 4;
late() // value: 4
// %% and a macro takes the place of a variable
#define N 5
late() // value: 5
// %% though not of a parameter, a member or the library's function
// reset
struct line { int width; };
typedef int Number;
Number wider(int width) { return (struct line){.width = abs(width)}.width + 1; }
// %%
#define width 80
#define abs(n) wider(n)
typedef long Number;
abs(-1) // value: 2
// %% conditions are decided again
// reset
#ifdef DEBUG
#define LOG(text) puts(text)
int level(void) { return 1; }
#else
#define LOG(text)
int level(void) { return 0; }
#endif
// %%
#if LOUD
int shout(void) { return 2; }
#endif
// %%
int work(void) { LOG("working"); return level(); }
// %%
#define DEBUG
#define LOUD 1
LOG("on"); // expect: on
work() + shout() // value: 3
// expect: working
// %%
#undef DEBUG
#define LOUD 0
work() // value: 0
// %%
shout() // error: NameError
// %% a cell with a guard can be edited
// reset
#ifndef STACK_H
#define STACK_H
int capacity = 1;
#endif
// %%
#ifndef STACK_H
#define STACK_H
int capacity = 2;
#endif
capacity // value: 2
// %% but a default does not override a definition
#define DEPTH 9
// %%
#ifndef DEPTH
#define DEPTH 1
#endif
DEPTH // value: 9
// %% a list that makes several definitions
// reset
#define PETS X(cat) X(dog)
// %%
#define X(name) name,
enum pet { PETS PET_COUNT };
#undef X
#define X(name) #name,
const char *names[] = { PETS };
#undef X
// %%
#define PETS X(cat) X(fox) X(dog)
printf("%d %s\n", PET_COUNT, names[fox]); // expect: 3 fox
// %% a macro is edited into a constant, or a function
// reset
#define RATE 2
#define larger(a, b) ((a) > (b) ? (a) : (b))
int pay(int hours) { return larger(hours, 1) * RATE; }
// %%
const int RATE = 3;
pay(2) // value: 6
// %%
int larger(int a, int b) { return 10; }
pay(2) // value: 30
// %% a use that is merely wrong is still an error
#define HALF 0.5
// %%
int n = 1 HALF; // error: SyntaxError
