// %%
int calls;
int next(void) { return ++calls; }
assert(next() == 1 && next() == 2);
assert(next() < 1); // error: AssertionFailed: `next() < 1` is false: the left side is 3 and the right is 1.
// %%
assert(calls > 0 && -2 > calls); // error: AssertionFailed: the left side is -2 and the right is
// %%
assert(1 > 2 - calls * 0 || calls < 0); // error: AssertionFailed: is false.
// %%
unsigned long long most = -1;
assert(most == 0); // error: AssertionFailed: 18446744073709551615 and the right is 0
// %%
double tenth = 0.1;
assert(tenth * 3 == 0.3); // error: AssertionFailed: 0.30000000000000004 and the right is 0.3
// %%
int *nowhere = NULL;
assert(nowhere == &calls); // error: AssertionFailed: the left side is NULL and the right is 0x
// %%
char name[] = "B4Emma\n";
assert(strcmp(name, "B4:Emma") != 0);
assert(strcmp(name, "B4:Emma") == 0); // error: AssertionFailed: the strings are "B4Emma\n" and "B4:Emma".
// %%
assert(sizeof(struct { char c; int i; }) == 5); // error: AssertionFailed: the left side is 8 and the right is 5.
