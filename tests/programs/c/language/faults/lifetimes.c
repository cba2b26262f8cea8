// A local ends with its block, however the block is left.
int *kept;
{ int inner = 1; kept = &inner; }
*kept // error: DanglingPointer
// %%
int after_break(void) {
    while (1) { int inner = 1; kept = &inner; break; }
    return *kept; // error: DanglingPointer
}
after_break()
// %%
int next_turn(void) {
    for (int i = 0; i < 2; i++) {
        int inner = i;
        if (i == 1) return *kept; // error: DanglingPointer
        kept = &inner;
    }
}
next_turn()
// %%
int *literal(void) { return (int[]){1, 2}; } // warning: ends with the call
*literal() // error: DanglingPointer
// %%
int *sized(int n) { int cells[n]; cells[0] = 1; return cells; } // warning: ends with the call
*sized(2) // error: DanglingPointer
