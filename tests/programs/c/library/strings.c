#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char a[] = "apple", b[] = "apricot", upper[] = "APPLE", high[] = "\xe9", text[16];
    printf("%d %d %d %d\n", strcmp(a, b), strcmp(b, a), strcmp(a, a + 5), strcmp(high, a));
    // expect: -2 2 97 136
    printf("%d %d %d\n", strncmp(a, b, 2), strcasecmp(a, upper), memcmp(a, b, 5) < 0);
    // expect: 0 0 1
    printf("%d %d\n", strcmp("a", "c"), strcmp("a\0b", "a")); // expect: -1 0
    printf("%s %s %s %s\n", strchr(a, 'p'), strrchr(a, 'p'), strstr(b, "co"), strpbrk(b, "tr"));
    // expect: pple ple cot ricot
    printf("%d %d %d\n", !strchr(a, 'z'), strchr(a, 0) == a + 5, strstr(a, "") == a);
    // expect: 1 1 1
    printf("%zu %zu %zu\n", strspn(a, "pa"), strcspn(a, "el"), strnlen(b, 3)); // expect: 3 3 3
    memset(text, '#', sizeof text);
    strncpy(text, a, 3);
    strncpy(text + 4, "x", 3);
    printf("%.5s %d %c\n", text, text[6], text[7]); // expect: app#x 0 #
    puts(strncat(strcat(strcpy(text, a), "-"), b, 4)); // expect: apple-apri
    memmove(text + 2, text, 5);
    printf("%s %s\n", text, (char *)memchr(text, 'l', 100)); // expect: apapplepri lepri
    char *part = strndup(b, 3), fields[] = ",a,,b", words[] = ",a,,b", *rest = fields;
    for (char *field; (field = strsep(&rest, ","));) printf("[%s]", field);
    for (char *word = strtok(words, ","); word; word = strtok(NULL, ",")) printf("<%s>", word);
    printf(" %d %s\n", strtok(NULL, ",") == NULL, part); // expect: [][a][][b]<a><b> 1 apr
    free(part);
    char far[1001] = {0};
    memcpy((char *)memset(far, 'a', 1000) + 515, "needle", 6);
    printf("%d %d\n", (int)(strstr(far, "needle") - far), !strstr(far, "ab")); // expect: 515 1
}
