// An allocator that takes a lock, in a program that happens to have one thread.
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static union slot { union slot *next; long words[4]; } *unused;

static void *take(void) {
    pthread_mutex_lock(&lock);
    union slot *slot = unused ? unused : sbrk(sizeof *slot);
    unused = unused ? unused->next : NULL;
    printf("%d ", pthread_mutex_trylock(&lock) == EBUSY);
    pthread_mutex_unlock(&lock);
    return slot;
}

static void give(void *block) {
    pthread_mutex_lock(&lock);
    ((union slot *)block)->next = unused;
    unused = block;
    pthread_mutex_unlock(&lock);
}

int main(void) {
    char *spare = malloc(24);
    printf("%zu %zu\n", malloc_usable_size(spare), malloc_usable_size(NULL));
    free(spare);
    void *first = take(), *second = take();
    give(first);
    printf("%d %d\n", take() == first, first != second);
    return pthread_mutex_destroy(&lock);
}
