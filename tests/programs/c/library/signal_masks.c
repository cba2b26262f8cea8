// Which signals wait while a handler runs.
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

static int depth;
static sigjmp_buf prompt;

static void note(int number) { printf("%d ", number); }
static void ring() { puts("ring"); }
static void leave(int number) { siglongjmp(prompt, number); }

static void raise_others(int number) {
    raise(SIGUSR1);
    raise(SIGHUP);
    printf("done ");
}

static void raise_again(int number) {
    printf("(");
    if (depth++ == 0) raise(number);
    printf(")");
}

int main(void) {
    struct sigaction action = {.sa_handler = raise_others}, old;
    signal(SIGUSR1, note);
    signal(SIGHUP, note);
    sigaddset(&action.sa_mask, SIGUSR1);
    sigaction(SIGUSR2, &action, NULL);
    raise(SIGUSR2);
    sigaction(SIGUSR2, NULL, &old);
    printf("%d\n", sigismember(&old.sa_mask, SIGUSR1)); // expect: 1 done 10 1

    signal(SIGTERM, raise_again);
    raise(SIGTERM);
    depth = 0;
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = raise_again, .sa_flags = SA_NODEFER}, NULL);
    raise(SIGTERM);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = raise_again, .sa_flags = SA_RESETHAND}, NULL);
    raise(SIGTERM);
    printf(" %d\n", signal(SIGTERM, note) == SIG_DFL); // expect: ()()(())() 1

    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    raise(SIGHUP);
    raise(SIGUSR1);
    raise(SIGTERM);
    signal(SIGTERM, SIG_IGN);
    signal(SIGTERM, note);
    sigprocmask(SIG_SETMASK, &before, NULL);
    printf("%d\n", raise(SIGWINCH)); // expect: 10 1 0

    depth = 0;
    signal(SIGINT, leave);
    sigsetjmp(prompt, 1);
    if (++depth < 4) raise(SIGINT);
    printf("%d\n", depth); // expect: 4

    signal(SIGALRM, ring);
    raise(SIGALRM); // expect: ring
}
