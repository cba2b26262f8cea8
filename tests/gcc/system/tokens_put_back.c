// A scanner that looks ahead with ungetc, and sometimes puts back another character.
#include <ctype.h>
#include <stdio.h>

int main(void) {
    FILE *file = tmpfile();
    fputs("width = 12.5e1*(n~3) + name_that_is_rather_long;", file);
    rewind(file);
    for (int c; (c = fgetc(file)) != EOF;) {
        double number;
        char name[40];
        if (isdigit(c) || c == '~') {
            ungetc(c == '~' ? '-' : c, file);
            fscanf(file, "%lf", &number);
            printf("number %g, up to %ld\n", number, ftell(file));
        } else if (isalpha(c)) {
            ungetc(toupper(c), file);
            long start = ftell(file);
            fscanf(file, "%39[A-Za-z_]", name);
            printf("name %s, from %ld\n", name, start);
        } else if (!isspace(c)) {
            printf("sign %c\n", c);
        }
    }
    printf("%d\n", ungetc('!', file));
    printf("%d\n", feof(file));
    char rest[8];
    puts(fgets(rest, sizeof rest, file));
    fclose(file);
}
