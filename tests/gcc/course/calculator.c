#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *at;
static int failures;
static double sum(void);

static const struct function { char name[6]; double (*apply)(double); } functions[] = {
    {"sqrt", sqrt}, {"sin", sin}, {"ln", log}, {"abs", fabs}, {""},
};

static double complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("error %d: ", ++failures);
    vprintf(format, arguments);
    va_end(arguments);
    return NAN;
}

static int accept(char c) {
    while (isspace(*at)) at++;
    return *at == c && at++;
}

static double factor(void) {
    if (accept('-')) return -factor();
    if (accept('(')) {
        double inside = sum();
        return accept(')') ? inside : complain("expected '%c'\n", ')');
    }
    for (const struct function *f = functions; *f->name; f++)
        if (strstr(at, f->name) == at) return at += strlen(f->name), f->apply(factor());
    char *start = at;
    double number = strtod(start, &at);
    if (at == start) return complain("no number at \"%.3s\" (%d left)\n", at, (int)strlen(at));
    return accept('^') ? pow(number, factor()) : number;
}

static double product(void) {
    for (double value = factor();;)
        if (accept('*')) value *= factor();
        else if (accept('/')) value /= factor();
        else return value;
}

static double sum(void) {
    double value = product();
    for (int sign; (sign = accept('+') ? 1 : -accept('-'));) value += sign * product();
    return value;
}

int main(void) {
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        at = line;
        double value = sum();
        if (!isnan(value)) printf("%.12g\n", value);
    }
    free(line);
    return failures;
}
