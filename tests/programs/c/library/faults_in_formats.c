// %% A format that the compiler cannot see is checked when it runs.
char *one = "%d", *real = "%f", *wide = "%lf", tiny[3];
// %%
printf(one, 1.5); // error: TypeError: `%d` is given a `double`
// %%
printf(real, 1); // error: TypeError: `%f`
// %%
char *two = "%d %d";
printf(two, 1); // error: TypeError: nothing
// %%
float single;
sscanf("1", wide, &single); // error: OutOfBounds
// %%
scanf("%s", tiny); // error: OutOfBounds
// input: abc
// %%
printf("%2000000000d", 1); // error: LimitExceeded: width
// %%
printf("%.*f", INT_MAX, 1.0); // error: LimitExceeded: precision
// %%
printf("%.*s\n", INT_MAX, "short"); // expect: short
// %%
fputs("text", stdin); // warning: open only for reading
// %%
FILE *missing = NULL;
fgetc(missing); // error: NullPointer
