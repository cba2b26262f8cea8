#also time.h
// A thread, or something that threads share.
typedef unsigned long pthread_t;
typedef struct { int unused; } pthread_attr_t;
typedef struct { int unused; } pthread_mutex_t;
typedef struct { int unused; } pthread_cond_t;
// The first value of a lock, or of a condition.
#define PTHREAD_MUTEX_INITIALIZER {0}
#define PTHREAD_COND_INITIALIZER {0}
// A program here has one thread.
#unsupported pthread_create pthread_join pthread_detach pthread_exit pthread_cancel pthread_self
#unsupported pthread_attr_init pthread_attr_destroy pthread_mutex_init pthread_mutex_destroy
#unsupported pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock pthread_cond_init
#unsupported pthread_cond_destroy pthread_cond_wait pthread_cond_signal pthread_cond_broadcast
