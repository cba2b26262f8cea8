// A count that threads wait on.
typedef struct { int count; long unused[3]; } sem_t;
// Gives a semaphore its first count, or ends it.
int sem_init(sem_t *semaphore, int is_shared, unsigned count) {
    return semaphore->count = count, 0;
}
int sem_destroy(sem_t *semaphore) {
    return 0;
}
// Takes one from the count. With one thread, waiting at 0 would never end, so that is an error.
int sem_wait(sem_t *semaphore) {
    return semaphore->count ? sem_trywait(semaphore) : __wait_for_post();
}
// Takes one from the count, or gives -1 if it is 0.
int sem_trywait(sem_t *semaphore) {
    return semaphore->count ? (semaphore->count--, 0) : (errno = EAGAIN, -1);
}
// Adds one to the count.
int sem_post(sem_t *semaphore) {
    return semaphore->count++, 0;
}
// Stores the count.
int sem_getvalue(sem_t *semaphore, int *count) {
    return *count = semaphore->count, 0;
}
// The semaphore is 0, and there is no other thread to raise it.
int __wait_for_post(void);
// A program here has one thread, and no other process to share with.
#unsupported *sem_open sem_close sem_unlink sem_timedwait
