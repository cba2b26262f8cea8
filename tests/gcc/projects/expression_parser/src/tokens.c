#include <ctype.h>
#include <stdlib.h>
#include <tokens.h>

struct token token;
static char *rest;

void start(const char *text) {
    rest = (char *)text;
    advance();
}

void advance(void) {
    while (isspace(*rest)) rest++;
    if (isdigit(*rest)) token = (struct token){'n', strtod(rest, &rest)};
    else token.kind = *rest ? *rest++ : '$';
}
