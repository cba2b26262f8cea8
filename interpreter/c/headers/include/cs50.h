#also float.h limits.h stdbool.h stddef.h stdarg.h
// A pointer to the first character of a text.
typedef char *string;
// Prints a prompt and reads a line, or gives NULL at the end of the input. Do not free it.
string get_string(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (format) vprintf(format, arguments);
    return __read_answer(NULL, 0);
}
// The same, as a project's own copy of CS50's header declares it.
string __get_string(va_list *unused, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (format) vprintf(format, arguments);
    return __read_answer(NULL, 0);
}
// Prompts until a line is one character. Gives CHAR_MAX at the end of the input.
char get_char(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char line[2];
    while (__ask(line, sizeof line, format, arguments))
        if (*line) return *line;
    return CHAR_MAX;
}
// Prompts until a line is a number of this type. Gives the type's largest at the end of the input.
int get_int(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return __ask_integer(INT_MAX, format, arguments);
}
long get_long(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return __ask_integer(LONG_MAX, format, arguments);
}
long long get_long_long(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return __ask_integer(LLONG_MAX, format, arguments);
}
float get_float(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return __ask_real(FLT_MAX, format, arguments);
}
double get_double(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return __ask_real(DBL_MAX, format, arguments);
}
long long __ask_integer(long long largest, const char *format, va_list arguments) {
    char line[512], *end;
    while (__ask(line, sizeof line, format, arguments)) {
        errno = 0;
        long long n = strtoll(line, &end, 10);
        if (*line && !isspace(*line) && !*end && !errno && n >= -largest - 1 && n < largest) return n;
    }
    return largest;
}
double __ask_real(double largest, const char *format, va_list arguments) {
    char line[512], *end;
    while (__ask(line, sizeof line, format, arguments)) {
        errno = 0;
        double x = largest == FLT_MAX ? strtof(line, &end) : strtod(line, &end);
        if (*line && !line[strspn(line, "+-.0123456789")] && !*end && !errno && x < largest) return x;
    }
    return largest;
}
char *__ask(char *line, size_t size, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    if (format) vprintf(format, again);
    return __read_answer(line, size);
}
void *__read_answer(char *line, size_t size);
// As the get_ functions were called until 2016: with no prompt, and a string that the caller frees.
string GetString(void) {
    string line = __read_answer(NULL, 0);
    return line ? strdup(line) : NULL;
}
char GetChar(void) {
    return get_char(NULL);
}
int GetInt(void) {
    return get_int(NULL);
}
long long GetLongLong(void) {
    return get_long_long(NULL);
}
float GetFloat(void) {
    return get_float(NULL);
}
double GetDouble(void) {
    return get_double(NULL);
}
// Prints to stderr, after the file's name and the line's number.
#define eprintf(...) (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__))
