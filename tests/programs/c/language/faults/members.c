// %% From an array member back to its struct.
struct block { struct block *next; char data[64]; } pool[4];
#define container_of(p, type, member) ((type *)((char *)(p) - offsetof(type, member)))
void release(void *p) { container_of(p, struct block, data)->next = NULL; }
release(pool[1].data); puts("ok"); // expect: ok
// %% A header before the data, as a struct and as a number.
struct header { int size, used; };
struct chunk { struct header header; int data[4]; } chunk = {{16, 1}};
struct sized { long long size; char text[8]; } sized = {8};
void *data = chunk.data;
char *text = sized.text;
((struct header *)data - 1)->size + ((long long *)text)[-1] // value: 24
// %% A first member.
struct named { char name[8]; int score; } named = {"a", 5};
char *name = named.name;
((struct named *)name)->score + ((struct named *)(uintptr_t)name)->score // value: 10
// %% All of a struct, by way of bytes.
memset(text - offsetof(struct sized, text), 0, sizeof sized);
memset(&named.name, 0, sizeof named);
sized.size + named.score // value: 0
// %% The pointer that was cast keeps its own bounds.
((struct named *)name)->score = 1;
name[8] = 1; // error: OutOfBounds: past the end of `named.name`
// %% The struct still bounds the way back.
((struct header *)data - 2)->size // error: OutOfBounds: before the start of `chunk`
// %% An index below zero is no header.
int *numbers = chunk.data;
numbers[-1] // error: OutOfBounds: before the start of `chunk.data`
// %% A struct placed inside a member stays inside it.
((struct header *)(named.name + 4))->used = 1; // error: OutOfBounds: past the end of `named.name`
// %% So do the member's own elements.
struct { struct header items[2]; int count; } list;
void *items = list.items;
((struct header *)items)[2].size = 1; // error: OutOfBounds: past the end of `list.items`
// %% The address of an array member.
struct { char name[4]; int score; } s = {"", 2};
sscanf("abcdef", "%s", &s.name); // error: OutOfBounds: past the end of `s.name`
// %% Strings stay in their rows.
char names[3][4] = {"a", "b", "c"};
strcpy(names[0], "hello"); // error: OutOfBounds: past the end of `names[0]`
// %%
strcat(names[1], "bbb"); // error: OutOfBounds: past the end of `names[1]`
// %%
strncpy(names[0], "a", 5); // error: OutOfBounds: past the end of `names[0]`
// %%
sprintf(names[0], "%d", 1234); // error: OutOfBounds: past the end of `names[0]`
// %%
// input: hello
scanf("%s", names[1]); // error: OutOfBounds: past the end of `names[1]`
// %%
char full[2][3] = {"abc", "d"};
puts(full[0]); // error: OutOfBounds: A string must end
// %%
strcmp(full[0], "abcd") // error: OutOfBounds: past the end of `full[0]`
// %%
strchr(full[0], 'd') // error: OutOfBounds: past the end of `full[0]`
// %%
char (*rows)[4] = calloc(3, sizeof *rows);
strcpy(rows[1], "four"); // error: OutOfBounds: [1]`
// %%
struct { int count; char words[2][4]; } page;
strcpy(page.words[0], "four"); // error: OutOfBounds: past the end of `page.words[0]`
// %%
struct { char words[2][4]; } only;
strcpy(only.words[0], "four"); // error: OutOfBounds: past the end of `only.words[0]`
// %%
void enrol(int count, int width, char into[count][width]) {
    for (char *at = into[0]; at < into[0] + count * width; at++) *at = 0;
    strcpy(into[0], "abc");
    strcpy(into[1], "four"); // error: OutOfBounds: past the end of row 1 of `class`
}
{ int width = 4; char class[3][width]; enrol(3, width, class); }
// %% A cast to `char *` takes the matrix as one string.
char *whole = (char *)full, *from_row = (char *)full[0];
strcpy((char *)rows, "eleven long");
printf("%s %s %s\n", whole, from_row, (char *)&rows[0][0]); // expect: abcd abcd eleven long
strcpy(whole, "far too long"); // error: OutOfBounds: past the end of `full`
// %% Bytes and pointers may walk a whole matrix.
memcpy(names[0], "abcdefghijk", 12);
printf("%.12s %d\n", names[0], memcmp(names[0], "abcdefgh", 8)); // expect: abcdefghijk 0
int grid[2][3] = {{1, 2, 3}, {4, 5, 6}}, sum = 0;
for (int *p = grid[0]; p < grid[0] + 6; p++) sum += *p;
sum // value: 21
// %% Each dimension of a variable-length array.
void book(int rows, int columns) { int seats[rows][columns]; seats[0][4] = 9; }
book(2, 3);
// error: OutOfBounds: Index 4 is outside this array of 3 elements
// %%
int cell(int n, int m, int k, int a[n][m][k], int y, long x) { return a[0][y][x]; }
int cube[2][2][3] = {{{1, 2, 3}, {4, 5, 6}}};
cell(2, 2, 3, cube, 1, 2) // value: 6
// %%
cell(2, 2, 3, cube, 2, 0)
// error: OutOfBounds: Index 2 is outside this array of 2 elements
// %%
cell(2, 2, 3, cube, 1, -1)
// error: OutOfBounds: Index -1 is outside this array of 3 elements
// %% The end of a row has an address.
long width(int n) { char m[n][n]; return &m[0][n] - &m[0][0] + (m[n] - m[0]); }
width(3) // value: 12
// %% A block from `malloc` is indexed as an array is.
int *five = malloc(5 * sizeof *five);
five[5] = 1; // error: OutOfBounds: Index 5 is outside this array of 5 elements
// %%
struct header *two = malloc(2 * sizeof *two);
two[-1].used = 1; // error: OutOfBounds: Index -1 is outside this array of 2 elements
// %% `sizeof` of the wrong thing.
struct block *several = malloc(4 * sizeof(struct block *));
several[1].next = NULL; // error: OutOfBounds: measured the pointer
// %% `scanf` stays in a member that is no array, too.
struct { char grade; short year; int marks; } pupil = {0};
sscanf("A 1999", "%c %hd", &pupil.grade, &pupil.year); pupil.year // value: 1999
// %%
sscanf("abc", "%s", &pupil.grade); // error: OutOfBounds: past the end of `pupil.grade`
// warning: this is one `char`
// %% A number is a string like any other.
char digits[2][3] = {"123", "45"};
atoi(digits[1]) // value: 45
// %%
atoi(digits[0]) // error: OutOfBounds: past the end of `digits[0]`
// %% A pointer that is kept has its own bounds, whatever other members the library is shown later.
// reset
struct word { char text[4]; int uses; } words[3] = {{"a"}, {"b"}, {"c"}};
char *assigned[3], *found[3], *rest[3];
for (int i = 0; i < 3; i++) {
    strlen(assigned[i] = words[i].text);
    found[i] = strchr(words[i].text, 'a' + i);
    strtol(words[i].text, &rest[i], 10);
    strcmp(words[i].text, words[2 - i].text);
}
printf("%s%s%s\n", assigned[0], found[0], rest[0]); // expect: aaa
// %%
found[0][4] = 0; // error: OutOfBounds
// %% A call between two arguments may run the same line.
int matches(int i) { return strcmp(i > 0 && matches(i - 1) ? "" : "b", words[i].text) == 0; }
printf("%d\n", matches(1)); // expect: 1
// %% Each turn's member has its own size and object.
for (int i = 0; i < 3; i++) strcpy(words[i].text, i < 2 ? "abc" : "abcd"); // error: OutOfBounds: words
