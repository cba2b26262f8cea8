// Habits from other languages, and the guesses of beginners, are told what C wants.
int n = 1; if (n) n++; elif (n > 2) { n--; } // error: SyntaxError: `else if`
// %%
int *p = new int; // error: SyntaxError: `malloc` and `free`
// %%
if (1 and 2) puts("a"); // error: SyntaxError: `&&`
// %%
if 1 > 0 puts("a"); // error: SyntaxError: in parentheses
// %%
for (int i = 0, i < 5, i++) puts("a"); // error: SyntaxError: three parts
// %%
int a[3]; a = {1, 2, 3}; // error: SyntaxError: only where a variable is declared
// %%
if (1 => 2) puts("a"); // error: SyntaxError: `>=`
// %%
int a[2]; puts(a[]); // error: SyntaxError: with no `[]`
// %%
int[] a = {1}; // error: SyntaxError: brackets follow the name
// %%
void swap(int &a, int &b) {} // error: SyntaxError: no references
// %%
void f(int n) { putchar(int n); } // error: SyntaxError: without their types
// %%
String name; // error: NameError: an array of `char`
// %%
printf('hello'); // error: TypeError: Single quotes make one character
