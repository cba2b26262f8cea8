// Prints a complaint and the meaning of errno to stderr.
void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    __complain(strerror(errno), format, arguments);
}
// Prints a complaint to stderr.
void warnx(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    __complain(NULL, format, arguments);
}
// As warn, and then exits.
_Noreturn void err(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    __complain(strerror(errno), format, arguments);
    exit(status);
}
// As warnx, and then exits.
_Noreturn void errx(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    __complain(NULL, format, arguments);
    exit(status);
}
