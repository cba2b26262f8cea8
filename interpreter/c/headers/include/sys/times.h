#also clock_t
// The time that a program has used, in hundredths of a second. Only tms_utime is counted.
struct tms {
    clock_t tms_utime, tms_stime, tms_cutime, tms_cstime;
};
// Stores and gives the time since the run began.
clock_t times(struct tms *out) {
    clock_t now = __nanoseconds_run() / 10000000;
    if (out) *out = (struct tms){now};
    return now;
}
#called times
