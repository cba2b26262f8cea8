// Numbers that take two registers, and packed bit-fields, as a cell's value.
1.0L / 3 // value: 0.33333333333333333334
// %%
long double row[3] = {0.1L, -1e4000L}, unset;
row // value: {0.1, -1e4000, 0.0}
// %%
-((__int128)1 << 100) // value: -1267650600228229401496703205376
// %%
~(unsigned __int128)0 // value: 340282366920938463463374607431768211455
// %%
struct __attribute__((packed)) { char a : 7, b : 7; long long c : 64; } bits = {-1, 33, -5};
bits // value: {a = -1, b = '!', c = -5}
// %%
{ long double local; local + 1; } // error: Uninitialized: `local`
// %%
long double nothing(void) {}
nothing();
nothing() + 1 // error: Uninitialized
// %%
row[3] = 1; // error: OutOfBounds
// %%
(int)row[1] // warning: -1e4000 does not fit in a signed 32-bit integer
// value: -2147483648
// %%
__int128 most = ~(unsigned __int128)0 >> 1;
most + 1 < 0 // warning: does not fit in a signed 128-bit integer
// value: 1
// %%
most / (most - most) // error: DivideByZero
// %%
int least = INT_MIN;
abs(least) // warning: it stays negative
// value: -2147483648
