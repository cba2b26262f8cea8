// Functions inside a block, in cells, and what they cannot do.
#define STEP 2
int stepped(int n) { int step(void) { return n + STEP; } return step(); }
{ int count = 0; void bump(void) { count++; } bump(); bump(); printf("%d\n", count); } // expect: 2
// %%
#define STEP 5
stepped(1) // value: 6
// %%
int (*kept)(void);
{ int n = 7; int get(void) { return n; } kept = get; printf("%d\n", kept()); } // expect: 7
// %%
kept(); // error: DanglingPointer: whose block has ended
// %%
{ int n = 1, row[n]; int get(void) { return row[0]; } get(); } // error: Unsupported: variable-length
// %%
{ int n = 1; typedef int Row[n]; int size(void) { return sizeof(Row); } size(); } // error: Unsupported: variable-length
// %%
{ int unset; int get(void) { return unset; } get(); } // error: Uninitialized: `unset`
