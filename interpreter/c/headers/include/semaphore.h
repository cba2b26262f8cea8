// A count that threads wait on.
typedef struct { int unused; } sem_t;
// A program here has one thread.
#unsupported sem_init sem_destroy sem_wait sem_trywait sem_post sem_getvalue
