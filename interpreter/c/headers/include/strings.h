#also size_t
// As strcmp, but upper and lower case are equal.
int strcasecmp(const char *a, const char *b);
// As strncmp, but upper and lower case are equal.
int strncasecmp(const char *a, const char *b, size_t limit);
// Sets size bytes to zero.
void bzero(void *to, size_t size);
