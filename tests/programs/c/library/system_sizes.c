// layout: x86-64
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <termios.h>

int main(void) {
    printf("%zu %zu\n", sizeof(jmp_buf), sizeof(va_list)); // expect: 200 24
    printf("%zu %zu\n", sizeof(struct stat), offsetof(struct stat, st_mtime)); // expect: 144 88
    printf("%zu %zu\n", sizeof(sigset_t), sizeof(struct sigaction)); // expect: 128 152
    printf("%zu %zu\n", sizeof(sem_t), sizeof(pthread_mutex_t)); // expect: 32 40
    printf("%zu %zu\n", sizeof(struct termios), sizeof(struct rusage)); // expect: 60 144
}
