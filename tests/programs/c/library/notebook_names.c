// %% The library needs no #include.
bool ready = true;
uint8_t byte = UINT8_MAX;
assert(ready && byte == 255);
printf("%" PRIu8 " %.2f %d\n", byte, M_PI, EOF); // expect: 255 3.14 -1
// %%
assert(byte < 10); // error: AssertionFailed: byte < 10
// %% Its state lasts between cells.
srand(42);
char words[] = "one two";
strtok(words, " ");
// %%
printf("%d %s\n", rand(), strtok(NULL, " ")); // expect: 71876166 two
// %% Its names are the user's for the taking.
typedef enum { false, true } bool;
const double M_PI = 3;
int and = 1, remove = 2;
int abs(int n) { return 100; }
void assert(int ignored) { puts("mine"); }
assert(0); // expect: mine
true + (int)M_PI + and + remove + abs(1)
// value: 107
// %% Taking one does not change the rest of the library.
void *memmove(void *to, const void *from, size_t size) { return NULL; }
int order(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }
char letters[] = "cab";
qsort(letters, 3, 1, order);
puts(letters); // expect: abc
