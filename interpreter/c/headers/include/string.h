#also strings.h size_t NULL errno_t rsize_t _TRUNCATE _countof
// The number of characters before the terminator.
size_t strlen(const char *text);
// As strlen, but at most limit.
size_t strnlen(const char *text, size_t limit);
#alias strnlen_s
// Copies a string and its terminator into an array that must be large enough.
char *strcpy(char *to, const char *from);
// As strcpy, but gives the end of the copy.
char *stpcpy(char *to, const char *from);
// Fills exactly size bytes from a string. If the string is that long, it adds no terminator.
char *strncpy(char *to, const char *from, size_t size);
// As strncpy, but gives the end of the copy.
char *stpncpy(char *to, const char *from, size_t size) {
    return strncpy(to, from, size) + strnlen(from, size);
}
// Appends a string to one whose array must be large enough.
char *strcat(char *to, const char *from);
// Appends at most limit characters, and a terminator.
char *strncat(char *to, const char *from, size_t limit);
// A copy of a string in a new block, which the caller frees.
char *strdup(const char *text);
#alias _strdup
// As strdup, of at most limit characters.
char *strndup(const char *text, size_t limit);
// Less than, equal to or more than 0, as a sorts before, with or after b.
int strcmp(const char *a, const char *b);
int strcoll(const char *a, const char *b);
// As strcmp, on at most limit characters.
int strncmp(const char *a, const char *b, size_t limit);
// The first place where a character occurs, or NULL.
char *strchr(const char *text, int c);
#alias index
#called index
// As strchr, but gives the terminator's place if the character does not occur.
char *strchrnul(const char *text, int c) {
    return (char *)text + strcspn(text, (char[]){c, 0});
}
// The last place where a character occurs, or NULL.
char *strrchr(const char *text, int c);
#alias rindex
// The first place where a part occurs, or NULL.
char *strstr(const char *text, const char *part);
// As strstr, but upper and lower case are equal.
char *strcasestr(const char *text, const char *part) {
    for (size_t length = strlen(part); strncasecmp(text, part, length); text++)
        if (!*text) return NULL;
    return (char *)text;
}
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
#alias strtok_s
// Cuts the next field, which may be empty, out of *rest.
char *strsep(char **rest, const char *separators);
// The meaning of a value of errno.
char *strerror(int number) {
    return __describe_error(__error_texts[number >= 0 && number < 134 ? number : 134], number);
}
char __error_texts[135][52];
char *__describe_error(char *to, int number);
// Copies bytes between places that do not overlap.
void *memcpy(void *to, const void *from, size_t size);
// Copies bytes between places that may overlap.
void *memmove(void *to, const void *from, size_t size);
// Sets size bytes to one value.
void *memset(void *to, int byte, size_t size);
// As strcmp, on exactly size bytes.
int memcmp(const void *a, const void *b, size_t size);
#alias bcmp
// The first place in size bytes that holds a value, or NULL.
void *memchr(const void *bytes, int byte, size_t size);
// The last such place, or NULL.
void *memrchr(const void *bytes, int byte, size_t size) {
    while (size--)
        if (((const unsigned char *)bytes)[size] == (unsigned char)byte) return (char *)bytes + size;
    return NULL;
}
// The first place in size bytes where a part occurs, or NULL.
void *memmem(const void *bytes, size_t size, const void *part, size_t length) {
    for (size_t at = 0; length <= size - at && at <= size; at++)
        if (!memcmp((const char *)bytes + at, part, length)) return (char *)bytes + at;
    return NULL;
}
// As memcpy, but gives the end of the copy.
void *mempcpy(void *to, const void *from, size_t size) {
    return (char *)memcpy(to, from, size) + size;
}
// As memcpy, but it stops after a byte. Gives the place after its copy, or NULL.
void *memccpy(void *to, const void *from, int byte, size_t size) {
    const char *found = memchr(from, byte, size);
    void *end = mempcpy(to, from, found ? found - (const char *)from + 1 : size);
    return found ? end : NULL;
}
// Copies as much of a string as fits in size bytes with a terminator. Gives the string's length.
size_t strlcpy(char *to, const char *from, size_t size) {
    return snprintf(to, size, "%s", from);
}
#alias strxfrm
// As strlcpy, after the string that is there. Gives the length of the two together.
size_t strlcat(char *to, const char *from, size_t size) {
    size_t length = strnlen(to, size);
    return length + strlcpy(to + length, from, size - length);
}
// As the function without the _s, into size bytes. What does not fit stops the program.
errno_t strcpy_s(char *to, size_t size, const char *from) {
    __require_fit(to, size, strlen(from) + 1);
    strcpy(to, from);
    return 0;
}
errno_t strcat_s(char *to, size_t size, const char *from) {
    __require_fit(to, size, strlen(to) + strlen(from) + 1);
    strcat(to, from);
    return 0;
}
errno_t memcpy_s(void *to, size_t size, const void *from, size_t count) {
    __require_fit(to, size, count);
    memcpy(to, from, count);
    return 0;
}
errno_t memmove_s(void *to, size_t size, const void *from, size_t count) {
    __require_fit(to, size, count);
    memmove(to, from, count);
    return 0;
}
// Copies at most count characters and a terminator into size bytes. The count may be _TRUNCATE.
errno_t strncpy_s(char *to, size_t size, const char *from, size_t count) {
    size_t length = strnlen(from, count);
    int is_cut = count == _TRUNCATE && size > 0 && length >= size;
    if (is_cut) length = size - 1;
    __require_fit(to, size, length + 1);
    memcpy(to, from, length);
    to[length] = 0;
    return is_cut ? 80 : 0;
}
// As strncpy_s, after the string that is there.
errno_t strncat_s(char *to, size_t size, const char *from, size_t count) {
    size_t length = strlen(to);
    __require_fit(to, size, length + (count == _TRUNCATE ? 0 : strnlen(from, count)) + 1);
    return strncpy_s(to + length, size - length, from, count);
}
// Copies as much of the meaning of a value of errno as fits in size bytes.
errno_t strerror_s(char *to, size_t size, int number) {
    strlcpy(to, strerror(number), size);
    return 0;
}
int strerror_r(int number, char *to, size_t size) {
    return strlcpy(to, strerror(number), size) < size ? 0 : ERANGE;
}
// As memcmp, taking upper and lower case for the same.
int memicmp(const void *a, const void *b, size_t size) {
    int order = 0;
    for (const unsigned char *x = a, *y = b; size-- && !order;) order = tolower(*x++) - tolower(*y++);
    return order;
}
#alias _memicmp
// Reverses a string in place.
char *strrev(char *text) {
    for (size_t low = 0, high = strlen(text); low + 1 < high; low++, high--) {
        char first = text[low];
        text[low] = text[high - 1];
        text[high - 1] = first;
    }
    return text;
}
#alias _strrev
// Changes a string's letters to upper case.
char *strupr(char *text) {
    for (char *at = text; *at; at++) *at = toupper(*at);
    return text;
}
#alias _strupr
errno_t _strupr_s(char *text, size_t size) {
    __require_fit(text, size, strlen(strupr(text)) + 1);
    return 0;
}
// Changes a string's letters to lower case.
char *strlwr(char *text) {
    for (char *at = text; *at; at++) *at = tolower(*at);
    return text;
}
#alias _strlwr
errno_t _strlwr_s(char *text, size_t size) {
    __require_fit(text, size, strlen(strlwr(text)) + 1);
    return 0;
}
// Sets all of a string's characters, or at most count of them, to one.
char *strset(char *text, int c) {
    return memset(text, c, strlen(text));
}
#alias _strset
char *strnset(char *text, int c, size_t count) {
    return memset(text, c, strnlen(text, count));
}
#alias _strnset
