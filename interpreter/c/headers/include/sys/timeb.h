#also time_t
// A time in seconds and milliseconds.
struct timeb {
    time_t time;
    unsigned short millitm;
    short timezone, dstflag;
};
// Stores the time now, to the millisecond.
int ftime(struct timeb *out) {
    long long now = __nanoseconds() / 1000000;
    *out = (struct timeb){now / 1000, now % 1000};
    return 0;
}
