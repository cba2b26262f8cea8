#also time.h
// A thread, or something that threads share.
typedef unsigned long thrd_t;
typedef struct { int unused; } mtx_t;
typedef struct { int unused; } cnd_t;
typedef unsigned tss_t;
// What a thread runs.
typedef int (*thrd_start_t)(void *);
// A result of the functions on threads, or a kind of lock.
#define thrd_success 0
#define thrd_busy 1
#define thrd_error 2
#define thrd_nomem 3
#define thrd_timedout 4
#define mtx_plain 0
#define mtx_recursive 1
#define mtx_timed 2
// A program here has one thread.
#unsupported thrd_create thrd_join thrd_detach thrd_exit thrd_current thrd_equal thrd_sleep thrd_yield
#unsupported mtx_init mtx_destroy mtx_lock mtx_trylock mtx_timedlock mtx_unlock cnd_init cnd_destroy
#unsupported cnd_wait cnd_timedwait cnd_signal cnd_broadcast tss_create tss_delete *tss_get tss_set
