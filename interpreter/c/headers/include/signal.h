#also pid_t
// The number of a signal.
#define SIGHUP 1
#define SIGINT 2
#define SIGQUIT 3
#define SIGILL 4
#define SIGTRAP 5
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
#define SIGTTIN 21
#define SIGTTOU 22
#define SIGURG 23
#define SIGXCPU 24
#define SIGXFSZ 25
#define SIGVTALRM 26
#define SIGPROF 27
#define SIGWINCH 28
#define SIGIO 29
#define SIGPWR 30
#define SIGSYS 31
// One more than the highest number that a set of signals holds.
#define NSIG 65
// What stands in place of a signal's handler.
#define SIG_ERR ((void (*)(int))-1)
#define SIG_DFL ((void (*)(int))0)
#define SIG_IGN ((void (*)(int))1)
// A flag of sigaction, or an order to sigprocmask.
#define SA_NOCLDSTOP 1
#define SA_NOCLDWAIT 2
#define SA_SIGINFO 4
#define SA_RESTART 0x10000000
#define SA_NODEFER 0x40000000
#define SA_RESETHAND 0x80000000
#define SIG_BLOCK 0
#define SIG_UNBLOCK 1
#define SIG_SETMASK 2
// An integer that a handler may set.
typedef int sig_atomic_t;
// A set of signals.
typedef struct { unsigned long long bits, unused[15]; } sigset_t;
// What a handler is told under SA_SIGINFO.
typedef struct { int si_signo, si_errno, si_code; pid_t si_pid; uid_t si_uid; void *si_addr; } siginfo_t;
// What to do about a signal.
struct sigaction {
    union {
        void (*sa_handler)(int);
        void (*sa_sigaction)(int, siginfo_t *, void *);
    };
    sigset_t sa_mask;
    int sa_flags;
    void (*sa_restorer)(void);
};
// A function that handles a signal.
typedef void (*sighandler_t)(int);
sighandler_t __signal_handlers[32];
unsigned __signal_masks[32];
unsigned __signal_flags[32];
// Sets what raise does with a signal, and gives what it did. A fault or an interrupt calls no handler.
sighandler_t signal(int number, sighandler_t handler) {
    if (number < 1 || number > 31 || number == SIGKILL || number == SIGSTOP) return errno = EINVAL, SIG_ERR;
    sighandler_t old = __signal_handlers[number];
    __signal_handlers[number] = handler;
    __signal_masks[number] = 1u << (number - 1);
    __signal_flags[number] = SA_RESTART;
    if (handler == SIG_IGN) sigdelset(&__pending_signals, number);
    return old;
}
// As signal, with the handler in a struct that also says which signals wait while it runs.
int sigaction(int number, const struct sigaction *new, struct sigaction *old) {
    if (number < 1 || number > 31) return errno = EINVAL, -1;
    struct sigaction was = {{__signal_handlers[number]}, {__signal_masks[number]}, __signal_flags[number]};
    if (new) {
        if (signal(number, new->sa_handler) == SIG_ERR) return -1;
        __signal_masks[number] = __word_or_zero(&new->sa_mask);
        __signal_flags[number] = __word_or_zero(&new->sa_flags);
    }
    if (old) *old = was;
    return 0;
}
// Four bytes, or 0 if they have no value: programs often leave sa_mask and sa_flags so.
unsigned __word_or_zero(const void *word);
// Whether a function has no parameters: handlers are often written as void handler().
int __takes_nothing(sighandler_t handler);
// Calls a signal's handler. With none, most signals end the program, with the status that a shell shows.
int raise(int number) {
    if (number < 0 || number > 31) return errno = EINVAL, -1;
    if (number && sigismember(&__blocked_signals, number)) return sigaddset(&__pending_signals, number);
    sighandler_t handler = __signal_handlers[number];
    int is_harmless = !number || number == SIGCHLD || number == SIGCONT || number == SIGURG || number == SIGWINCH;
    if (handler == SIG_DFL && !is_harmless) _Exit(128 + number);
    if (handler == SIG_DFL || handler == SIG_IGN) return 0;
    unsigned flags = __signal_flags[number];
    unsigned long long was = __blocked_signals.bits;
    if (flags & SA_RESETHAND) __signal_handlers[number] = SIG_DFL;
    __block_signals(was | __signal_masks[number] | (flags & SA_NODEFER ? 0 : 1u << (number - 1)));
    siginfo_t details = {.si_signo = number, .si_pid = getpid(), .si_uid = getuid()};
    if (flags & SA_SIGINFO) (struct sigaction){.sa_handler = handler}.sa_sigaction(number, &details, NULL);
    else if (__takes_nothing(handler)) ((void (*)(void))handler)();
    else handler(number);
    __block_signals(was);
    return 0;
}
// As raise, for the program's own number. There is no other process.
int kill(pid_t process, int number) {
    return process == getpid() ? raise(number) : (errno = ESRCH, -1);
}
// Empties or fills a set of signals, or adds one to it.
int sigemptyset(sigset_t *set) {
    return set->bits = 0;
}
int sigfillset(sigset_t *set) {
    return set->bits = -1, 0;
}
int sigaddset(sigset_t *set, int number) {
    return number < 1 || number > 64 ? (errno = EINVAL, -1) : (set->bits |= 1ULL << (number - 1), 0);
}
// Takes a signal out of a set, or tells whether it is there.
int sigdelset(sigset_t *set, int number) {
    return sigaddset(set, number) ? -1 : (set->bits ^= 1ULL << (number - 1), 0);
}
int sigismember(const sigset_t *set, int number) {
    return number < 1 || number > 64 ? (errno = EINVAL, -1) : set->bits >> (number - 1) & 1;
}
sigset_t __blocked_signals;
sigset_t __pending_signals;
// Changes which signals must wait, and raises those that need wait no longer.
int sigprocmask(int how, const sigset_t *set, sigset_t *old) {
    unsigned long long was = __blocked_signals.bits;
    if (set && (how < SIG_BLOCK || how > SIG_SETMASK)) return errno = EINVAL, -1;
    unsigned long long now = !set ? was : how == SIG_BLOCK ? was | set->bits : how == SIG_UNBLOCK ? was & ~set->bits : set->bits;
    if (old) old->bits = was;
    __block_signals(now);
    return 0;
}
void __block_signals(unsigned long long bits) {
    __blocked_signals.bits = bits;
    sigdelset(&__blocked_signals, SIGKILL);
    sigdelset(&__blocked_signals, SIGSTOP);
    for (int number = 1; __pending_signals.bits & ~__blocked_signals.bits; number = number % 31 + 1)
        if (sigismember(&__pending_signals, number)) sigdelset(&__pending_signals, number), raise(number);
}
// Stores the signals that are waiting.
int sigpending(sigset_t *set) {
    return *set = __pending_signals, 0;
}
// A program here receives only the signals that it raises itself.
#unsupported sigsuspend *strsignal psignal
#unsupported pthread_kill pthread_sigmask killpg sigwait sigqueue sigaltstack siginterrupt
