#also size_t NULL
// Seconds since the start of 1970.
typedef long time_t;
// A result of clock.
typedef long clock_t;
// How far clock counts in a second.
#define CLOCKS_PER_SEC 1000000L
// A clock, for clock_gettime and timespec_get. All of them tell the time since 1970.
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define TIME_UTC 1
// A date and a time of day. Months count from 0 and years from 1900.
struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};
// A time in seconds and nanoseconds.
struct timespec {
    time_t tv_sec;
    long tv_nsec;
};
// The time now. Unless out is NULL, it is stored there too.
time_t time(time_t *out);
// A count of microseconds, which starts at the first call.
clock_t clock(void) {
    long long now = __nanoseconds() / 1000;
    if (!__clock_start) __clock_start = now;
    return now - __clock_start;
}
long long __clock_start;
long long __nanoseconds(void);
// Stores the time now, to the nanosecond.
int clock_gettime(int which, struct timespec *out) {
    long long now = __nanoseconds();
    (void)which;
    out->tv_sec = now / 1000000000;
    out->tv_nsec = now % 1000000000;
    return 0;
}
int timespec_get(struct timespec *out, int base) {
    clock_gettime(0, out);
    return base;
}
// The seconds from one time to a later one.
double difftime(time_t later, time_t earlier) {
    return (double)later - (double)earlier;
}
// The date of a time, in one struct that every call reuses. The time zone is UTC.
struct tm *gmtime(const time_t *when) {
    return gmtime_r(when, &__date);
}
struct tm *localtime(const time_t *when) {
    return gmtime_r(when, &__date);
}
struct tm __date;
// As gmtime, into the caller's struct.
struct tm *gmtime_r(const time_t *when, struct tm *out);
struct tm *localtime_r(const time_t *when, struct tm *out);
// The time of a date. It also brings the date's members into range and sets its weekday.
time_t mktime(struct tm *date);
// Writes a date as the format says. Gives the length, or 0 if it does not fit.
size_t strftime(char *to, size_t size, const char *format, const struct tm *date);
// A date as a line of text, in one array that every call reuses.
char *asctime(const struct tm *date) {
    strftime(__date_text, sizeof __date_text, "%c\n", date);
    return __date_text;
}
char *ctime(const time_t *when) {
    return asctime(gmtime(when));
}
char __date_text[40];
// A program here cannot wait.
#unsupported nanosleep
