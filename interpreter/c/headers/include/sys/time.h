#also time_t NULL
// A time in seconds and microseconds.
struct timeval {
    time_t tv_sec;
    long tv_usec;
};
// A number of microseconds.
typedef long suseconds_t;
// A time zone. Here it is always UTC.
struct timezone {
    int tz_minuteswest, tz_dsttime;
};
// Stores the time now, to the microsecond.
int gettimeofday(struct timeval *out, void *zone) {
    long long now = __nanoseconds() / 1000;
    if (zone) *(struct timezone *)zone = (struct timezone){0};
    out->tv_sec = now / 1000000;
    out->tv_usec = now % 1000000;
    return 0;
}
// Stores the time from earlier to later.
void timersub(const struct timeval *later, const struct timeval *earlier, struct timeval *out) {
    long part = later->tv_usec - earlier->tv_usec;
    *out = (struct timeval){later->tv_sec - earlier->tv_sec - (part < 0), part + (part < 0) * 1000000};
}
// A program here has no timers, and cannot wait on several descriptors.
#unsupported setitimer getitimer select poll FD_ZERO FD_SET FD_CLR FD_ISSET
#called select poll
// A set of descriptors, for select.
typedef struct { int unused; } fd_set;
