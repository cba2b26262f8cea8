#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    FILE *in = fopen("marks.csv", "rt"), *out = fopen("report.txt", "wt");
    char line[80], name[20];
    fgets(line, sizeof line, in);
    printf("The heading has %zu bytes.\n", strlen(line));
    while (fgets(line, sizeof line, in)) {
        int year;
        double mark = 0;
        line[strcspn(line, "\r\n")] = '\0';
        const char *format = *line == '"' ? "\"%19[^\"]\",%d,%lf" : "%19[^,],%d,%lf";
        int fields = sscanf(line, format, name, &year, &mark);
        printf("%d\n", fprintf(out, "%-10s|%2d|%6.2f|%d\n", name, year, mark, fields));
    }
    fclose(in);
    fclose(out);
}
