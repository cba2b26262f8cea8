#also strings.h size_t NULL
// The number of characters before the terminator.
size_t strlen(const char *text);
// As strlen, but at most limit.
size_t strnlen(const char *text, size_t limit);
// Copies a string and its terminator into an array that must be large enough.
char *strcpy(char *to, const char *from);
// As strcpy, but gives the end of the copy.
char *stpcpy(char *to, const char *from);
// Fills exactly size bytes from a string. If the string is that long, it adds no terminator.
char *strncpy(char *to, const char *from, size_t size);
// Appends a string to one whose array must be large enough.
char *strcat(char *to, const char *from);
// Appends at most limit characters, and a terminator.
char *strncat(char *to, const char *from, size_t limit);
// A copy of a string in a new block, which the caller frees.
char *strdup(const char *text);
// As strdup, of at most limit characters.
char *strndup(const char *text, size_t limit);
// Less than, equal to or more than 0, as a sorts before, with or after b.
int strcmp(const char *a, const char *b);
int strcoll(const char *a, const char *b);
// As strcmp, on at most limit characters.
int strncmp(const char *a, const char *b, size_t limit);
// The first place where a character occurs, or NULL.
char *strchr(const char *text, int c);
// The last place where a character occurs, or NULL.
char *strrchr(const char *text, int c);
// The first place where a part occurs, or NULL.
char *strstr(const char *text, const char *part);
// The first place where any character of a set occurs, or NULL.
char *strpbrk(const char *text, const char *set);
// How many characters at the start are in the set.
size_t strspn(const char *text, const char *set);
// How many characters at the start are not in the set.
size_t strcspn(const char *text, const char *set);
// Cuts the next word out of a string, changing the string. Pass NULL to go on with the same one.
char *strtok(char *text, const char *separators) {
    return strtok_r(text, separators, &__strtok_rest);
}
char *__strtok_rest;
// As strtok, keeping its place in *rest.
char *strtok_r(char *text, const char *separators, char **rest);
// Cuts the next field, which may be empty, out of *rest.
char *strsep(char **rest, const char *separators);
// The meaning of a value of errno.
char *strerror(int number) {
    return __describe_error(__error_text, number);
}
char __error_text[64];
char *__describe_error(char *to, int number);
// Copies bytes between places that do not overlap.
void *memcpy(void *to, const void *from, size_t size);
// Copies bytes between places that may overlap.
void *memmove(void *to, const void *from, size_t size);
// Sets size bytes to one value.
void *memset(void *to, int byte, size_t size);
// As strcmp, on exactly size bytes.
int memcmp(const void *a, const void *b, size_t size);
// The first place in size bytes that holds a value, or NULL.
void *memchr(const void *bytes, int byte, size_t size);
// It belongs to Microsoft's C. Use the function whose name has no `_s`.
#unsupported strcpy_s strcat_s strncpy_s strtok_s memcpy_s
// It is not standard C. Write a loop over the characters.
#unsupported strrev strlwr strupr
