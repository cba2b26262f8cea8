// An undeclared name gets the nearest match.
int counter = 1;
struct node { int value; struct node *next; } head;
// %%
countre + 1 // error: NameError: Did you mean `counter`?
// %%
prinft("hi"); // error: NameError: Did you mean `printf`?
// %%
int f(int height) { return heigth; } // error: NameError: Did you mean `height`?
// %%
head.vaule // error: NameError: Did you mean `value`?
// %%
node other; // error: NameError: Write `struct node`
// %%
node *other; // error: NameError: Write `struct node`
// %%
flaot x = 1; // error: NameError: Did you mean `float`?
// %%
{ int inner = 1; }
inner // error: NameError: `inner` is not declared
// %%
void f(int n) { int n; } // error: NameError: already declared
// %%
int f(void) { return 1; }
int f(void) { return 2; } // error: NameError: defined twice
// %%
struct twice { int a; union { int a; }; }; // error: NameError: already a member named `a`
// %%
struct again { int a; };
struct again { int a; }; // error: NameError: defined twice
// %%
void f(void) { goto nowhere; } // error: NameError: no label `nowhere:`
// %%
void f(void) { here: here: ; } // error: NameError: already a label
// %%
typedef int Count;
1 + Count // error: NameError: is a type, not a value
