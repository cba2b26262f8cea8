// %% What a loop has been told of a string holds only until the string changes.
char text[16] = "abcdefghij", *alias = text;
int turns = 0;
for (int i = 0; i < strlen(text); i++, turns++)
    if (i == 3) alias[6] = 0;
printf("%d\n", turns); // expect: 6
// %%
char *brief = strdup("abcdef");
for (int i = 0; i < strlen(brief); i++) // error: UseAfterFree
    if (i == 3) free(brief);
// %% An `int` that is no character has no class.
long classes = 0;
for (int c = -300; c < 300; c++) classes += !!isalpha(c) + (toupper(c) != c); // warning: not a character
printf("%ld\n", classes); // expect: 205
// %%
int size = 0;
for (int i = 5; i >= 0; i--) size = abs(INT_MIN + i); // warning: does not fit
// %%
int failures = 0;
for (int i = 5; i > -3; i--) errno = 0, size = isnan(sqrt(i)), failures += errno == EDOM;
printf("%d\n", failures); // expect: 2
// %% A sum that has warned once goes on wrapping.
int hash = 7;
for (int i = 0; i < 40; i++) hash = hash * 33; // warning: wraps
printf("%d\n", hash); // expect: -2037812473
// %% A choice between two values keeps the one that is chosen, with its block.
int *lesser(int *a, int *b) { return *a < *b ? a : b; }
int *later(int *a, int *b) { return a > b ? a : b; }
int row[4] = {3, 1, 4, 2}, total = 0;
for (int i = 0; i < 12; i++) total += *lesser(row + i % 4, row + 3) + *later(row + i % 4, row + 1);
printf("%d\n", total); // expect: 45
