// Names much that cannot run here, and reaches none of it.
#include <dirent.h>
#include <netinet/in.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *work(void *unused) {
    pthread_mutex_lock(&lock);
    return unused;
}

int main(int argc, char *argv[]) {
    if (argc > 1) {
        pthread_t thread;
        int status;
        struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(80)};
        pthread_create(&thread, NULL, work, NULL);
        if (signal(SIGINT, SIG_IGN) == SIG_ERR || fork() == 0) execvp(argv[1], argv + 1);
        if (wait(&status) > 0 && WIFEXITED(status)) pclose(popen(argv[1], "r"));
        DIR *folder = opendir(".");
        for (struct dirent *entry; (entry = readdir(folder));) puts(entry->d_name);
        bind(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address);
    }
    struct timespec start, end;
    clockid_t clock = CLOCK_MONOTONIC;
    clock_gettime(clock, &start);
    usleep(30000);
    clock_gettime(clock, &end);
    long long waited = (end.tv_sec - start.tv_sec) * 1000000000LL + end.tv_nsec - start.tv_nsec;
    unsigned seed = 5;
    char text[8] = "";
    printf("%d %d %x\n", waited >= 29000000, rand_r(&seed), htonl(0x01020304));
    printf("%d %d\n", (int)((char *)memccpy(text, "ab:cd", ':', 5) - text), ffs(40));
}
