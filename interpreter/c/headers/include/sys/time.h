#also time_t NULL
// A time in seconds and microseconds.
struct timeval {
    time_t tv_sec;
    long tv_usec;
};
// Stores the time now, to the microsecond.
int gettimeofday(struct timeval *out, void *zone) {
    long long now = __nanoseconds() / 1000;
    (void)zone;
    out->tv_sec = now / 1000000;
    out->tv_usec = now % 1000000;
    return 0;
}
