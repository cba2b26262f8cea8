// %% An error at a macro's use shows the definition.
#define SIZE = 5
int a[SIZE]; // error: SyntaxError: takes no `=`
// %%
#define LIMIT 10;
int b[LIMIT]; // error: SyntaxError: needs no `;`
// %%
#define DOUBLED(x) (2 * y)
int c = DOUBLED(1); // error: NameError: `DOUBLED` is this macro
// %% A cell that does not compile defines no macro.
int SIZE = 1;
SIZE
// value: 1
