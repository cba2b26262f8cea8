#also pid_t
// The number of a signal.
#define SIGHUP 1
#define SIGINT 2
#define SIGQUIT 3
#define SIGILL 4
#define SIGABRT 6
#define SIGBUS 7
#define SIGFPE 8
#define SIGKILL 9
#define SIGUSR1 10
#define SIGSEGV 11
#define SIGUSR2 12
#define SIGPIPE 13
#define SIGALRM 14
#define SIGTERM 15
#define SIGCHLD 17
#define SIGCONT 18
#define SIGSTOP 19
#define SIGTSTP 20
// What stands in place of a signal's handler.
#define SIG_ERR ((void (*)(int))-1)
#define SIG_DFL ((void (*)(int))0)
#define SIG_IGN ((void (*)(int))1)
// A flag of sigaction, or an order to sigprocmask.
#define SA_RESTART 0x10000000
#define SIG_BLOCK 0
#define SIG_UNBLOCK 1
#define SIG_SETMASK 2
// An integer that a handler may set.
typedef int sig_atomic_t;
// A set of signals.
typedef unsigned long long sigset_t;
// What to do about a signal.
struct sigaction {
    void (*sa_handler)(int);
    sigset_t sa_mask;
    int sa_flags;
};
// A program here receives no signals. A bad pointer stops it with a report instead.
#unsupported *signal raise kill sigaction sigemptyset sigfillset sigaddset sigprocmask
