#include <ctype.h>
#include <stdio.h>
#include <string.h>

size_t length(const char *s) {
    const char *end = s;
    while (*end) ++end;
    return end - s;
}

char *append(char *to, const char *from) {
    char *p = to + length(to);
    while ((*p++ = *from++) != '\0')
        ;
    return to;
}

void reverse(char *from, char *to) {
    while (from < --to) {
        *from ^= *to, *to ^= *from, *from ^= *to;
        from++;
    }
}

int is_palindrome(const char *s) {
    int i = 0, j = strlen(s) - 1;
    while (i < j) {
        if (!isalnum((unsigned char)s[i])) i++;
        else if (!isalnum((unsigned char)s[j])) j--;
        else if (toupper(s[i++]) != toupper(s[j--])) return 0;
    }
    return 1;
}

int main(void) {
    char line[64], copy[80];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = 0;
        copy[0] = 0;
        append(append(copy, line), " !");
        reverse(copy, copy + length(copy));
        for (char *word = copy, *end; word; word = end ? end + 1 : NULL) {
            end = strchr(word, ' ');
            reverse(word, end ? end : word + strlen(word));
        }
        printf("[%s] %s a palindrome\n", copy, is_palindrome(line) ? "is" : "is not");
        for (int i = 0; line[i]; i++)
            putchar(islower(line[i]) ? 'a' + (line[i] - 'a' + 13) % 26 : line[i]);
        putchar('\n');
    }
}
