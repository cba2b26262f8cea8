// A write with no set order against another use of the same object warns, once.
int i, j, a[9], *p = a;
struct { int x, y; unsigned low : 2, high : 2; } s;
int same(int n, int m) { return n; }
// %%
for (int turn = 0; turn < 3; turn++) i = i++ + ++i; // warning: `i` is changed and also used here
// %%
i = 0; i = i++; // warning: in no set order
// %%
i = 0; a[i] = i++; // warning: in no set order
// %%
same(j++, j++); // warning: in no set order
// %%
*p++ = *p; // warning: `p` is changed
// %%
a[1] ^= a[2] ^= a[1] ^= a[2]; // warning: `a[1]` is changed
// %%
if (s.x++ < s.x) j = 0; // warning: `s.x` is changed
// %%
i += same(i++, 0); // warning: in no set order
// %%
j = 1;
j++ * j++ // warning: `j` is changed
// value: 2
// %% These have an order, or are different objects.
i = j = 0, p = a;
i = i + 1;
i = same(i++, 0);
i = (i++, i + 1);
i = i++ ? 1 : 2;
j = i++ && i++;
j = i > 0 ? i++ : i--;
a[0] = a[1]++;
*p++ = a[2]++;
s.x = s.y++ + s.low++ + s.high++;
j = sizeof(j++);
