// An abstract data type in three files: only stack.c knows what a stack holds.
#include <stdio.h>
#include <string.h>

#include "stack.h"

static bool is_balanced(const char *text) {
    static const char opening[] = "([{", closing[] = ")]}";
    Stack open = stack_new();
    bool matches = true;
    for (; *text && matches; text++) {
        const char *closer = strchr(closing, *text);
        if (strchr(opening, *text)) stack_push(open, *text);
        if (closer) matches = !stack_is_empty(open) && stack_pop(open) == opening[closer - closing];
    }
    matches = matches && stack_is_empty(open);
    stack_free(open);
    return matches;
}

int main(void) {
    const char *texts[] = {"a[(1 + 2) * 3]", "{[(])}", "((((((x))))))", "}{", "("};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        printf("%-16s %s\n", texts[i], is_balanced(texts[i]) ? "balanced" : "not balanced");
}
