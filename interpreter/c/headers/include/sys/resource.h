#also sys/time.h
// Whose use getrusage tells.
#define RUSAGE_SELF 0
// The time that a program has used, and figures that are 0 here.
struct rusage {
    struct timeval ru_utime, ru_stime;
    long ru_maxrss, ru_ixrss, ru_idrss, ru_isrss, ru_minflt, ru_majflt, ru_nswap;
    long ru_inblock, ru_oublock, ru_msgsnd, ru_msgrcv, ru_nsignals, ru_nvcsw, ru_nivcsw;
};
// Stores the time since the run began in ru_utime.
int getrusage(int who, struct rusage *out) {
    long long now = __nanoseconds_run() / 1000;
    *out = (struct rusage){{now / 1000000, now % 1000000}};
    return 0;
}
// A limit on something, and which.
struct rlimit {
    unsigned long rlim_cur, rlim_max;
};
#define RLIMIT_STACK 3
#define RLIMIT_NOFILE 7
// A program here does not see or change its limits.
#unsupported getrlimit setrlimit
