// %% Shifts.
int by = 40; int r = 1 << by; // warning: shifts a 32-bit integer by 40
// %%
by = -1; 8u >> by; // warning: shifts a 32-bit integer by -1
// %%
by = 64; 1LL << by; // warning: shifts a 64-bit integer by 64
// %%
by = 31; 3 << by; // warning: 3 << 31 does not fit
// %%
-2 << by; // warning: -2 << 31 does not fit
// %%
3 << 31; // warning: does not fit
// %% A shift may reach the sign bit.
(1 << by) == (1 << 31) && (-1 << by) == INT_MIN && (3u << by) == 0x80000000 // value: 1
// %% A place warns once, and goes on giving the processor's result.
unsigned sum = 0;
for (int count = 30; count < 36; count++) sum += 1u << count; // warning: by 32
sum // value: 3221225487
// %% Conversions.
double big = 1e30; int t = (int)big; // warning: 1e30 does not fit in a signed 32-bit integer
// %%
big = -1; unsigned u = big; // warning: -1.0 does not fit in an unsigned 32-bit integer
// %%
big = 300; char c = big; // warning: 300.0 does not fit in a signed 8-bit integer
// %%
big = NAN; long long n = big; // warning: NaN does not fit
// %% Only the whole part has to fit.
big = -0.9; double most = 2147483647.9, least = -2147483648.9;
(unsigned)big + (int)most + (int)least == -1 // value: 1
// %%
int lowest = INT_MIN, minus_one = -1;
lowest % minus_one // warning: the quotient does not fit
// %% A `bool` that is neither.
bool flag; memset(&flag, 2, 1);
printf("%d\n", flag); // warning: holds 2
// expect: 2
// %%
{ int length = 0; int none[length]; } // warning: has a length of 0
// %% Alignment.
char *bytes = calloc(16, 1);
*(int *)(bytes + 1) = 3; // warning: writes to offset 1
// %%
*(short *)(bytes + 1) + *(int *)(bytes + 4) // warning: reads offset 1
// %% A buffer counts as aligned wherever its frame puts it, and packed members need not be.
{ char pad, buffer[16], more; *(long long *)buffer = 1; *(int *)(buffer + 4) = 2; }
struct __attribute__((packed)) wire { char kind; int length, parts[2]; } *wire = (void *)bytes;
wire->parts[1] = wire->length; wire->parts[1] // value: 3
// %% A jump past a declaration finds the variable unset each time.
for (int i = 0; i < 2; i++) {
    if (i) goto later;
    int x = 3;
later:
    printf("%d\n", x); // error: Uninitialized: `x`
    // expect: 3
}
// %%
for (int i = 0; i < 2; i++)
    switch (i) {
    case 0:;
        int y = 1;
    case 1:
        y++; // error: Uninitialized: `y`
    }
// %% Inside its scope it keeps its value.
int turns = 0;
{
    puts("once"); // expect: once
again:
    if (turns++) goto kept;
    int z = 7;
    goto again;
kept:
    printf("%d\n", z); // expect: 7
}
// %% The body of an `if` or a loop is a block, even with no braces.
int after_if(void) {
    int *p;
    if (1) p = (int[]){1, 2};
    return *p; // error: DanglingPointer
}
after_if()
// %%
int after_loop(void) {
    int *p = NULL;
    while (!p) p = &(int){1};
    return *p; // error: DanglingPointer
}
after_loop()
// %% A returned struct lasts for its statement.
struct pair { int a[2]; char name[4]; };
struct pair make(void) { return (struct pair){{1, 2}, "abc"}; }
for (int i = 0; i < 2 && strlen(make().name); i++) printf("%s", make().name); // expect: abcabc
// %%
{
    int *p = make().a;
    *p; // error: DanglingPointer
}
// %% Bit-fields are set one by one.
struct flags { int a : 3, b : 3; unsigned wide : 12; };
{ struct flags x; x.a = 1; x.b; } // error: Uninitialized: `x.b`
// %%
{ struct flags x, y; x.wide = 9; x.a = 1; y = x; printf("%d\n", y.a + y.wide); y.b++; } // error: Uninitialized: `y.b`
// expect: 10
// %% They may lie over a pointer.
union { void *pointer; struct { unsigned low : 4, rest : 28; }; } address = {bytes};
address.low // value: 0
// %% The member of a union that is partly set.
{ union { char low; int whole; } cell; cell.low = 1; cell.whole; } // error: Uninitialized: `cell.whole`
// %% A struct that was never returned is not the one from before.
struct pair sometimes(int does) { if (does) return make(); }
{ struct pair got = sometimes(1); got = sometimes(0); got.a[0] + 1; } // error: Uninitialized
// %%
abs(lowest); // warning: stays negative
