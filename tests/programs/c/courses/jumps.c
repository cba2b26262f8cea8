// layout: x86-64 x86 upward dijkstra
// %%
jmp_buf back; int *seen;
void dive(int n) { int here = n; seen = &here; if (n == 3) longjmp(back, n); dive(n + 1); }
int go(void) { switch (setjmp(back)) { case 0: dive(1); return 0; case 3: return 30; } return -1; }
go() // value: 30
// %%
*seen // error: DanglingPointer
// %%
longjmp(back, 1); // error: DanglingPointer: `go`, which has returned
// %%
// Another call's frame at the same address is not the one that was marked.
void mark(int jumps) { if (jumps) longjmp(back, 1); else setjmp(back); } // error: DanglingPointer
mark(0); mark(1);
// %%
jmp_buf never;
longjmp(never, 1); // error: Uninitialized: `setjmp` has not filled in
// %%
int turns = 0;
if (setjmp(back) < 3) { int inner = ++turns; seen = &inner; longjmp(back, turns); }
turns // value: 3
// %%
longjmp(back, 1); // error: DanglingPointer: a cell that has ended
// %%
int leaves_a_scope(void) {
    if (setjmp(back)) return *seen; // error: DanglingPointer
    { int inner = 1; seen = &inner; longjmp(back, 0); }
}
leaves_a_scope()
