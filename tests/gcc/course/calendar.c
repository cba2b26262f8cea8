#include <stdio.h>
#include <time.h>

enum month { JANUARY = 1, FEBRUARY, DECEMBER = 12 };

int days_in(enum month month, int year) {
    static const char days[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month] + (month == FEBRUARY && year % 4 == 0 && (year % 100 || !(year % 400)));
}

int main(int argc, char *argv[]) {
    struct tm first = {0};
    char title[32];
    first.tm_year = 2028 - 1900;
    first.tm_mon = FEBRUARY - 1;
    first.tm_mday = argc;
    time_t start = mktime(&first);
    int width = strftime(title, sizeof title, "%B %Y", &first);
    printf("%*s\n Su Mo Tu We Th Fr Sa\n%*s", (21 + width) / 2, title, 3 * first.tm_wday, "");
    for (int day = 1; day <= days_in(FEBRUARY, 2028); day++)
        printf("%3d%s", day, (first.tm_wday + day) % 7 ? "" : "\n");
    first.tm_mday += 100;
    double seconds = difftime(mktime(&first), start);
    printf("\n%.0f seconds later: %s", seconds, asctime(&first));
    return argv[argc] != NULL;
}
