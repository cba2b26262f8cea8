// Valid code that is nearly always a slip runs, with a warning.
int n = 3;
if (n = 0) n = 5; // warning: To compare, write `==`
n // value: 0
// %%
if (n == 1); // warning: all that the `if` controls
// %%
char name[] = "ann";
name == "ann" // value: 0
// warning: use `strcmp`
// %%
int bytes(int items[10]) { return sizeof items; } // warning: the size of a pointer
// %%
char answer, word[4];
sscanf("y", "%s", &word[1]);
sscanf("y", "%s", &answer); // warning: this is one `char`
// error: OutOfBounds
