// A cell that defines `main` runs it, in any of the ways that slides write it.
main() {
    int n = 4;
    ...
    printf("%g\n", halve(n)); // expect: 2
    ...;
}
double halve(int n) { return n / 2.0; }
// %%
void main(void) { puts("again"); } // expect: again
// no value
// %% other cells do not run it
int other(void) { return 1; }
// %% but they may call it
main(); // expect: again
// %% a cell that calls its own `main` runs it once
int main(int argc, char **argv) { puts("once"); return argc; }
main(5, NULL)
// expect: once
// value: 5
// %% it runs after the statements around it
int main(void) { printf("%d\n", other() + 1); }
puts("first");
// expect: first
// expect: 2
// %% functions may call each other in any order, or be named before they are defined
int is_even(int n) { return n == 0 ? 1 : is_odd(n - 1); }
int (*test)(int) = is_odd;
int is_odd(int n) { return n == 0 ? 0 : is_even(n - 1); }
is_even(10) + test(7) // value: 2
// %%
int main(double wrong) {} // error: TypeError: `int argc, char *argv[]`
// %% each run starts the library afresh
void bye(void) { puts("bye"); }
int main(void) {
    static int runs;
    printf("%d %d %d\n", ++runs, rand(), errno); // expect: 1 1804289383 0
    errno = EDOM;
    atexit(bye);
    _Exit(0);
}
// %%
int main(void) {
    static int runs;
    printf("%d %d %d\n", ++runs, rand(), errno); // expect: 1 1804289383 0
}
// %% other cells go on from where it stopped
rand() // value: 846930886
