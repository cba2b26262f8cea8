#also size_t NULL errno_t
// Seconds since the start of 1970.
typedef long time_t;
// A result of clock.
typedef long clock_t;
// How far clock counts in a second.
#define CLOCKS_PER_SEC 1000000L
#define CLK_TCK CLOCKS_PER_SEC
// One of the clocks of clock_gettime.
typedef int clockid_t;
// A clock that tells the time since 1970.
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_MONOTONIC_RAW 4
#define TIME_UTC 1
// A clock that tells the time since the run began.
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
// A date and a time of day. Months count from 0 and years from 1900.
struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
    long tm_gmtoff;
    const char *tm_zone;
};
// A time in seconds and nanoseconds.
struct timespec {
    time_t tv_sec;
    long tv_nsec;
};
// The time now. Unless out is NULL, it is stored there too.
time_t time(time_t *out);
// The microseconds since the run began.
clock_t clock(void) {
    return __nanoseconds_run() / 1000;
}
long long __nanoseconds_run(void);
long long __nanoseconds(void);
// Stores the time now, to the nanosecond.
int clock_gettime(clockid_t which, struct timespec *out) {
    long long now = which == 2 || which == 3 ? __nanoseconds_run() : __nanoseconds();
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
    return localtime_r(when, &__date);
}
struct tm __date;
// As gmtime, into the caller's struct.
struct tm *gmtime_r(const time_t *when, struct tm *out) {
    if (!__split_time(when, out)) return 0;
    out->tm_gmtoff = 0, out->tm_zone = "GMT";
    return out;
}
struct tm *localtime_r(const time_t *when, struct tm *out) {
    if (!__split_time(when, out)) return 0;
    out->tm_gmtoff = 0, out->tm_zone = "UTC";
    return out;
}
struct tm *__split_time(const time_t *when, struct tm *out);
// The time of a date. It also brings the date's members into range and sets its weekday.
time_t mktime(struct tm *date) {
    time_t when = __join_time(date);
    date->tm_gmtoff = 0, date->tm_zone = "UTC";
    return when;
}
#alias timegm
time_t __join_time(struct tm *date);
// Does nothing, because the time zone is always UTC.
void tzset(void) {
}
#alias _tzset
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
// As the function without the _r, into the caller's array of 26 bytes.
char *asctime_r(const struct tm *date, char *to) {
    return asctime_s(to, 26, date), to;
}
char *ctime_r(const time_t *when, char *to) {
    return ctime_s(to, 26, when), to;
}
// Writes the time of day as HH:MM:SS, or the date as MM/DD/YY.
char *_strtime(char *to) {
    return strftime(to, 9, "%T", gmtime(&(time_t){time(NULL)})), to;
}
char *_strdate(char *to) {
    return strftime(to, 9, "%D", gmtime(&(time_t){time(NULL)})), to;
}
// As the function without the _s, into the caller's struct or array. Gives 0.
errno_t localtime_s(struct tm *out, const time_t *when) {
    return gmtime_r(when, out) ? 0 : EINVAL;
}
#alias gmtime_s _localtime64_s _gmtime64_s
// Visual Studio's name for time_t.
typedef time_t __time64_t;
errno_t asctime_s(char *to, size_t size, const struct tm *date) {
    __require_fit(to, size, 26);
    strftime(to, size, "%c\n", date);
    return 0;
}
errno_t ctime_s(char *to, size_t size, const time_t *when) {
    struct tm date;
    return asctime_s(to, size, gmtime_r(when, &date));
}
// Waits for a time.
int nanosleep(const struct timespec *wanted, struct timespec *left) {
    __wait(wanted->tv_sec + wanted->tv_nsec / 1e9);
    return 0;
}
void __wait(double seconds);
// It is not implemented. Use sscanf.
#unsupported *strptime
// It is not implemented.
#unsupported clock_getres clock_nanosleep clock_settime timelocal
