// Loops, switch, goto, and labels in unusual places.
#include <stdio.h>

const char *kind(int c) {
    switch (c) {
    case '0' ... '9': return "digit";
    default: return "other";
    case ' ':
    case '\t': return "space";
    case -1:
        int unused = 0;
        return unused ? "" : "end";
    }
}

void copy(char *to, const char *from, int count) {
    int turns = (count + 2) / 3;
    switch (count % 3) {
    case 0: do { *to++ = *from++;
    case 2:      *to++ = *from++;
    case 1:      *to++ = *from++;
            } while (--turns > 0);
    }
}

int main(void) {
    printf("%s %s %s %s\n", kind('7'), kind('\t'), kind('x'), kind(-1));
    char text[8] = "";
    copy(text, "unrolled", 7);
    puts(text);
    for (int i = 0, j = 9; i < j; i++, j--) {
        switch (i) {
        case 1: continue;
        case 2: break;
        case 3: printf("fall ");
        default: printf("%d-%d ", i, j);
        }
    }
    int n = 0;
    do {
        if (++n % 2) continue;
        printf("%d ", n);
    } while (n < 5);
    for (;;)
        while (1)
            if (n++ > 7) goto out;
out:
    if (n < 11) { n++; goto out; }
    if (n == 1) puts("one");
    else if (n == 11) if (n > 20) puts("big"); else puts("eleven");
    else puts("other");
    {
        int n = 2;
        { int n = 3; printf("%d", n); }
        printf("%d\n", n);
    }
    goto end;
    puts("skipped");
end:
}

// expect: digit space other end
// expect: unrolle
// expect: 0-9 fall 3-6 4-5 2 4 eleven
// expect: 32
// exit: 0
