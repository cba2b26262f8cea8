// Using a value that was never set is a fault. Merely moving its bytes is not.
int pick(int set) {
    int n;
    if (set) n = 1;
    return n;
}
pick(1) // value: 1
// %%
pick(0)
// error: Uninitialized
// %% each turn of a loop has a new variable
for (int i = 0; i < 2; i++) {
    int n;
    if (i == 0) n = 1;
    n++; // error: Uninitialized
}
// %% a jump may skip an initial value
switch (1) {
    int skipped = 5;
case 1:
    printf("%d", skipped); // error: Uninitialized
}
// %% a missing result matters only if it is used
int forgetful(void) {}
forgetful();
// %%
forgetful() + 1 // error: Uninitialized
// %%
{ int unused; (void)unused; }
// %%
int copy_then_use(void) {
    char from[2], to[2];
    from[0] = 'a';
    for (int i = 0; i < 2; i++) to[i] = from[i];
    putchar(to[0]); // expect: a
    return to[1]; // error: Uninitialized
}
copy_then_use()
