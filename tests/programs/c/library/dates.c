#include <stdio.h>
#include <time.h>

int main(void) {
    time_t moment = 1000000000, now;
    struct tm date = *gmtime(&moment);
    char text[48];
    printf("%s", asctime(&date)); // expect: Sun Sep  9 01:46:40 2001
    date.tm_mon += 17;
    date.tm_mday = 0;
    printf("%.0f\n", difftime(mktime(&date), moment)); // expect: 43977600
    strftime(text, sizeof text, "%F %T, %a, day %j, %I %p", &date);
    printf("%s %d\n", text, (int)strftime(text, 4, "%Y", &date));
    // expect: 2003-01-31 01:46:40, Fri, day 031, 01 AM 0
    strftime(text, sizeof text, "%D %r %U %W %u %w %C %-m%% %A", &date);
    puts(text); // expect: 01/31/03 01:46:40 AM 04 04 5 5 20 1% Friday
    struct tm partial;
    partial.tm_mon = 1;
    partial.tm_mday = 30;
    strftime(text, sizeof text, "%e %B", &partial);
    puts(text); // expect: 30 February
    printf("%ld %s\n", gmtime(&moment)->tm_gmtoff, gmtime(&moment)->tm_zone); // expect: 0 GMT
    strftime(text, sizeof text, "%s %Z|%_m|%^a|%4d|%0k|%Ey", gmtime(&moment));
    puts(text); // expect: 1000000000 GMT| 9|SUN|0009|01|01
    const time_t new_years[] = {1104537600, 1230508800, 1609459200};
    for (int i = 0; i < 3; i++) {
        strftime(text, sizeof text, "%G-W%V %g", gmtime(&new_years[i]));
        printf("%s%c", text, i < 2 ? ',' : '\n'); // expect: 2004-W53 04,2009-W01 09,2020-W53 20
    }
    clock_t start = clock();
    time_t given = time(&now);
    printf("%d %d\n", given == now, clock() >= start); // expect: 1 1
}
