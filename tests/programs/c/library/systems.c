// What a systems course asks of the library, with one thread and no network.
#include <arpa/inet.h>
#include <search.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

extern char etext, edata, end, **environ;
int given = 1, not_given;

static void caught(int number) { printf("caught %d\n", number); }
static void told(int number, siginfo_t *about, void *context) { printf("%d\n", about->si_signo); }
static int differs(const void *a, const void *b) { return *(const int *)a != *(const int *)b; }

int main(void) {
    size_t code = (size_t)&etext;
    printf("%d %d %d %d\n", (size_t)main < code, code < (size_t)&given, (char *)&given < &edata,
           (char *)&not_given < &end); // expect: 1 1 1 1
    for (char **variable = environ; *variable; variable++) not_given++;

    sigset_t held, before, waiting;
    signal(SIGUSR1, caught);
    sigfillset(&held);
    sigdelset(&held, SIGINT);
    sigprocmask(SIG_BLOCK, &held, &before);
    raise(SIGUSR1);
    raise(SIGUSR1);
    sigpending(&waiting);
    printf("%d %d\n", sigismember(&waiting, SIGUSR1), sigismember(&held, SIGINT)); // expect: 1 0
    sigprocmask(SIG_SETMASK, &before, NULL); // expect: caught 10
    sigaction(SIGUSR2, &(struct sigaction){.sa_sigaction = told, .sa_flags = SA_SIGINFO}, NULL);
    raise(SIGUSR2); // expect: 12

    sem_t seats;
    int left;
    sem_init(&seats, 0, 1);
    sem_wait(&seats);
    printf("%d\n", sem_trywait(&seats)); // expect: -1
    sem_post(&seats);
    sem_getvalue(&seats, &left);
    printf("%d\n", left); // expect: 1

    struct in_addr address;
    char small[7];
    const char *texts[] = {"10.0.200.3", "1.2.3", "1.2.3.256", "01.2.3.4", "1.2.3.4.5"};
    for (int i = 0; i < 5; i++) printf("%d", inet_pton(AF_INET, texts[i], &address));
    printf(" %s %d\n", inet_ntoa(address), !inet_ntop(AF_INET, &address, small, sizeof small));
    // expect: 10000 10.0.200.3 1

    int numbers[] = {4, 9, 9};
    size_t count = 3;
    printf("%d\n", (int)((int *)lfind(&numbers[2], numbers, &count, sizeof(int), differs) - numbers));
    // expect: 1
}
