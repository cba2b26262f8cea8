// A worker that is asked to report, and then to stop.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sysexits.h>
#include <unistd.h>

static volatile sig_atomic_t done, must_stop;

static void report(int number) { printf("signal %d after %d jobs\n", number, done); }
static void stop(int number) { must_stop = number; }

int main(void) {
    struct sigaction action = {0}, old;
    action.sa_handler = stop;
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGUSR1);
    sigaction(SIGTERM, &action, NULL);
    printf("%d\n", signal(SIGUSR1, report) == SIG_DFL);
    printf("%d\n", signal(SIGKILL, stop) == SIG_ERR && errno == EINVAL);
    signal(SIGUSR2, SIG_IGN);
    while (!must_stop) {
        if (++done % 3 == 0) raise(SIGUSR1);
        raise(SIGUSR2);
        raise(SIGCHLD);
        if (done == 7) kill(getpid(), SIGTERM);
    }
    sigaction(SIGUSR1, NULL, &old);
    printf("stopped by %d, %d\n", must_stop, old.sa_handler == report);
    raise(SIGUSR1);
    return EX_TEMPFAIL;
}
