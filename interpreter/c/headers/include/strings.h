#also size_t
// As strcmp, but upper and lower case are equal.
int strcasecmp(const char *a, const char *b);
#alias stricmp _stricmp strcmpi _strcmpi
// As strncmp, but upper and lower case are equal.
int strncasecmp(const char *a, const char *b, size_t limit);
#alias strnicmp _strnicmp
// Sets size bytes to zero.
void bzero(void *to, size_t size);
#alias explicit_bzero
// As memmove, with the source first.
void bcopy(const void *from, void *to, size_t size) {
    memmove(to, from, size);
}
// The position of the lowest 1 bit, counting from 1, or 0 if there is none.
int ffs(int bits) {
    return bits ? __builtin_ctz(bits) + 1 : 0;
}
