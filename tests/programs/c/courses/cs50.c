// %%
#include <cs50.h>
// input: abc
// input:  4
// input: 4.5
// input: 2147483647
// input: -12
printf("%d\n", get_int("%d? ", 1)); // expect: 1? 1? 1? 1? 1? -12
// %%
// input: 1e3
// input: nan
// input:
// input: -.25
// input: 9000000000
// input: ab
// input: z
printf("%g", get_float("f")); printf(" %lld", get_long_long("l")); printf(" %c\n", get_char("c")); // expect: ffff-0.25l 9000000000cc z
// %%
// input: two words
// input:
string s = get_string(NULL), empty = get_string("%s: ", s);
printf("%zu\n", strlen(empty)); // expect: two words: 0
// %%
s[10] // error: OutOfBounds
// %%
free(s); // error: InvalidFree: belongs to the library
// %%
// Losing one is no leak.
s = empty = NULL;
// %%
get_string("") == NULL && get_int("") == INT_MAX && get_char("") == CHAR_MAX && get_double("") == DBL_MAX // value: 1
