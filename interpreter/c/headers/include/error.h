// Prints a complaint to stderr, with the meaning of number unless it is 0. A status but 0 exits.
void error(int status, int number, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    __complain(number ? strerror(number) : NULL, format, arguments);
    if (status) exit(status);
}
void __complain(const char *cause, const char *format, va_list arguments) {
    char name[256];
    fprintf(stderr, "%s: ", __name_program(name, sizeof name));
    if (format) vfprintf(stderr, format, arguments);
    if (cause) fprintf(stderr, format ? ": %s" : "%s", cause);
    fputc('\n', stderr);
}
char *__name_program(char *to, size_t size);
