// Signed overflow wraps and warns, whether the compiler or the machine computes it.
int most = INT_MAX;
most + 1
// value: -2147483648
// warning: Overflow
// %%
INT_MAX + 1
// value: -2147483648
// warning: Overflow
// %%
1 / 0 // error: DivideByZero
// %%
0 && 1 % 0 // value: 0
