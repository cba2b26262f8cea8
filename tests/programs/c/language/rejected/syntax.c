// A missing `;` is reported on the line that lacks it.
int f(void) {
    int n = 1 // error: SyntaxError: A `;` is missing after this declaration
    return n;
}
// %%
puts("a") // error: SyntaxError: A `;` is missing after this statement
puts("b");
// %%
struct point { int x, y; } // error: SyntaxError: A `;` is missing after this type's definition
int main(void) { return 0; }
// %%
struct point { int x // error: SyntaxError: after this member
int y; };
// %%
int f(void) { // error: SyntaxError: This `{` is never closed
    if (1) { return 1; }
// %%
int f(void) {
    return 1;
int g(void) { return 2; } // error: SyntaxError: Check that the function above ends with its `}`
// %%
if (1); puts("a"); else puts("b"); // error: SyntaxError: This `else` has no `if`
// %%
int n = (1 + 2; // error: SyntaxError: Expected `)`
// %%
int n = 1 + 2); // error: SyntaxError: This `)` closes nothing
// %%
int n = 1 + ; // error: SyntaxError: Expected a value
// %%
printf("%d" 1); // error: SyntaxError: Expected `,` or `)`
// %%
int *switch = 0; // error: SyntaxError: `switch` is a keyword
// %%
long char c; // error: SyntaxError: do not make a type
// %%
struct s { int n = 1; }; // error: SyntaxError: cannot be given a value here
// %%
int add(int a, b) { return a; } // error: SyntaxError: the type of a parameter
// %%
if (1) int n = 1; // error: SyntaxError: Put it in braces
// %%
break; // error: SyntaxError: inside a loop or a `switch`
// %%
switch (1) { case 1: continue; } // error: SyntaxError: inside a loop
// %%
case 1: ; // error: SyntaxError: inside a `switch`
// %%
switch (1) { sizeof(({ case 1: 2; })); } // error: SyntaxError: inside a `switch`
// %%
goto in; 0 && ({ in: 1; }); // error: SyntaxError: no jump from outside
// %%
0 && ({ in: 1; }); goto in; // error: SyntaxError: no jump from outside
// %%
0 && ({ in: &&in; }); // error: SyntaxError: no jump from outside
// %%
int cells[4] = {[2 ... 4] = 1}; // error: TypeError: no room
// %%
asm volatile("rdtsc"); // error: Unsupported: assembly code
// %%
_Float128 q; // error: Unsupported: `_Float128`
// %%
struct odd { int n; _Static_assert(0, "never"); }; // error: AssertionFailed: static assertion
// %%
{ __label__ out; goto out; } out: ; // error: NameError: no label `out:`
