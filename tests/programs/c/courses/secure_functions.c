// %%
char name[8], letter, *rest;
int n;
// input: 7 Kim y
scanf_s("%d %s %c", &n, name, (unsigned)sizeof name, &letter, 1);
printf_s("%d %s %c\n", n, name, letter); // expect: 7 Kim y
// %%
sscanf_s("1 toolongtofit 2", "%d %s %d", &n, name, 8, &n) == 1 && !*name && n == 1 // value: 1
// %%
sscanf_s("Lee", "%s", name); // warning: needs a size
puts(name); // expect: Lee
// %%
sscanf_s("Lee 3", "%s %d", name, &n); // error: TypeError: needs a size
// %%
sscanf_s("Lee", "%s", name, 100); // warning: room for only 8
// %%
sscanf_s("toolongtofit", "%s", name, 100); // error: OutOfBounds
// warning: room for only 8
// %%
strcpy_s(name, sizeof name, "abc");
strcat_s(name, _countof(name), "de");
printf("%d", strncat_s(name, 8, "fghij", _TRUNCATE));
printf(" %s\n", name); // expect: 80 abcdefg
// %%
strcat_s(name, sizeof name, "h"); // error: OutOfBounds: `strcat_s` needs room for 9 bytes, but its size argument is 8
// %%
strcpy_s(name, 3, "abc"); // error: OutOfBounds: `strcpy_s` needs room for 4 bytes
// %%
strcpy_s(name, 20, "abc"); // warning: `strcpy_s` is told that it has room for 20 bytes
// %%
strcpy_s(name, 20, "abcdefghij"); // error: OutOfBounds: past the end of `name`
// %%
strncpy_s(name, 8, "abcdefghij", 8); // error: OutOfBounds
// %%
sprintf_s(name, sizeof name, "%d", 12345678); // error: OutOfBounds: `sprintf_s` needs room for 9
// %%
memcpy_s(name, 2, "abc", 3); // error: OutOfBounds
// %%
// input: a b
// input: too long to fit
rewind(stdin);
gets_s(name, sizeof name);
puts(strtok_s(name, " ", &rest)); // expect: a
gets_s(name, sizeof name); // error: OutOfBounds: `gets_s` needs room for 16
// %%
FILE *file;
errno_t failure = fopen_s(&file, "absent.txt", "rt");
failure == ENOENT && file == NULL // value: 1
// %%
fopen_s(&file, "a.txt", "w+, ccs=UTF-8");
fprintf_s(file, "%I64d ab", (__int64)1 << 40);
rewind(file);
unsigned __int64 wide;
fscanf_s(file, "%I64u %s", &wide, name, 8);
printf("%llu %s %d\n", wide, name, fclose(file)); // expect: 1099511627776 ab 0
// %%
char digits[40];
printf("%s", itoa(-255, digits, 10));
printf(" %s", _itoa(-1, digits, 16));
_itoa_s(6, digits, sizeof digits, 2);
printf(" %s", strrev(digits));
printf(" %s %d\n", _strupr(strcpy(name, "aB1")), _stricmp("Kim", "KIM")); // expect: -255 ffffffff 011 AB1 0
// %%
struct tm date;
localtime_s(&date, &(time_t){86400});
asctime_s(digits, sizeof digits, &date);
printf("%s", digits); // expect: Fri Jan  2 00:00:00 1970
// %%
// A program's own function takes the place of the library's.
void itoa(int n, char *to) { sprintf(to, "<%d>", n); }
itoa(4, digits);
puts(digits); // expect: <4>
