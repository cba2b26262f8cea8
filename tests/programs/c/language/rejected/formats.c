// A format that would give nonsense faults when it is reached. One that works with gcc is a warning.
int n = 65;
double real = 1.5;
char text[8] = "hi";
// %%
printf("%d\n", real); // error: TypeError: For `double`, write `%f`
// %%
printf("%5.1f\n", n); // error: TypeError: `%5.1f` prints `double`
// %%
printf("%s\n", n); // error: TypeError: For `int`, write `%d`
// %%
printf("%c\n", text); // error: TypeError: write `%s`
// %%
printf("%d and %d\n", n); // error: TypeError: There is no argument for the `%d`
// %%
snprintf(text, 8, "%*d", real, n); // error: TypeError
// %%
scanf("%d", n); // error: TypeError: Put `&` before it: `&n`
// %%
scanf("%f", &real); // error: TypeError: write `%lf`
// %%
sscanf(text, "%d", &real); // error: TypeError: points at `double`
// %%
char *pointer = text;
scanf("%s", &pointer); // error: TypeError: it needs no `&`
// %%
printf("%d\n", 7LL); // warning: write `%lld`
// expect: 7
// %%
printf("%d\n", n, n); // warning: so it is ignored
// expect: 65
// %%
sscanf("yo 3", "%s %*d", &text);
printf("%s %c %hhd %.1f %%\n", text, n, (char)n, 0.5f); // expect: yo A 65 0.5 %
// %%
printf("50% done"); // error: TypeError: written `%%`
