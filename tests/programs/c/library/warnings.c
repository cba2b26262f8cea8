// %%
char text[32] = "abc", other[8] = "de";
sprintf(text, "[%s]", text); // warning: writes over a string that it prints
// %%
// Appending after a part that a precision cuts off, or from elsewhere, overlaps nothing.
sprintf(text + 5, "%.5s%s", text, other);
sprintf(text, "%s", text + 9);
// %%
// input: ab
fgets(other, 100, stdin); // warning: room for only 8
// %%
snprintf(other, 9, "%d", 1); // warning: room for only 8
// %%
unsigned none = 0;
__builtin_clz(none); // warning: undefined for 0
// %%
__builtin_ctzl(none); // warning: undefined for 0
// %%
printf("%s, %s\n", strerror(ENOENT), strerror(21)); // expect: No such file or directory, Is a directory
// %%
isdigit(2024); // warning: `isdigit` is given 2024, which is not a character
// %%
isdigit(EOF), isalpha((char)0xE9), isascii(2024);
// %%
void say(const char *format, ...) { va_list list; va_start(list, format); vprintf(format, list); }
say("%ld %zu\n", 1, 2); // expect: 1 2
