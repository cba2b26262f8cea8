// %%
char text[12];
int cut = _snprintf_s(text, 6, _TRUNCATE, "%d", 1234567);
printf("%d %s\n", cut, text); // expect: -1 12345
_snprintf_s(text, 6, 3, "abc") // value: 3
// %%
_snprintf_s(text, 6, 9, "abcdef"); // error: OutOfBounds: its size argument is 6
// %%
cprintf("%s %zu\n", _ultoa(4000000000u, text, 10), strlen(_strtime((char[9]){0}))); // expect: 4000000000 8
// %%
int *numbers = malloc(12);
_msize(numbers) // value: 12
// %%
free(numbers);
_msize(numbers); // error: UseAfterFree
// %%
// input: 4 and more
// input: x
int n;
scanf("%d", &n);
fpurge(stdin);
getchar() // value: 120
// %%
// input: Ada
// input: 7
string name = GetString();
printf("%s %d\n", name, GetInt()); // expect: Ada 7
free(name);
// %%
// input: 8
n = get_int(); // warning: needs a prompt
n // value: 8
// %%
// These names mean the library's only in a call.
text[index]; // error: NameError: `index` is not declared
// %%
for (times = 0;;); // error: NameError: `times` is not declared
// %%
*index("abc", 'b') == 'b' // value: 1
// %%
int index = 2;
index("abc", 'b'); // error: TypeError: cannot be called
// %%
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
pthread_mutex_lock(&lock);
pthread_mutex_lock(&lock); // error: NeverReturns: already taken
