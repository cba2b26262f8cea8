#also time.h
// A thread, or something that threads share.
typedef unsigned long pthread_t;
typedef struct { int unused; } pthread_attr_t;
typedef struct { int is_locked; long unused[4]; } pthread_mutex_t;
typedef struct { long long unused[6]; } pthread_cond_t;
typedef struct { int unused; } pthread_rwlock_t;
typedef struct { int unused; } pthread_barrier_t;
// The first value of a lock, or of a condition.
#define PTHREAD_MUTEX_INITIALIZER {0}
#define PTHREAD_COND_INITIALIZER {0}
// Makes a lock free, or ends it.
int pthread_mutex_init(pthread_mutex_t *lock, const void *options) {
    return lock->is_locked = 0;
}
int pthread_mutex_destroy(pthread_mutex_t *lock) {
    return lock->is_locked ? EBUSY : 0;
}
// Takes a lock. With one thread, waiting for one that is taken would never end, so that is an error.
int pthread_mutex_lock(pthread_mutex_t *lock) {
    return lock->is_locked ? __wait_for_lock() : pthread_mutex_trylock(lock);
}
int __wait_for_lock(void);
// Takes a lock, or gives EBUSY if it is taken.
int pthread_mutex_trylock(pthread_mutex_t *lock) {
    return lock->is_locked ? EBUSY : (lock->is_locked = 1, 0);
}
// Gives a lock back.
int pthread_mutex_unlock(pthread_mutex_t *lock) {
    return lock->is_locked = 0;
}
// A program here has one thread.
#unsupported pthread_create pthread_join pthread_detach pthread_exit pthread_cancel pthread_self
#unsupported pthread_attr_init pthread_attr_destroy pthread_cond_init pthread_cond_destroy
#unsupported pthread_cond_wait pthread_cond_signal pthread_cond_broadcast pthread_rwlock_init
#unsupported pthread_rwlock_rdlock pthread_rwlock_wrlock pthread_rwlock_unlock pthread_rwlock_destroy
#unsupported pthread_barrier_init pthread_barrier_wait pthread_barrier_destroy sched_yield
#unsupported pthread_equal pthread_cond_timedwait pthread_attr_setdetachstate pthread_attr_setstacksize
#unsupported pthread_key_create pthread_setspecific *pthread_getspecific
