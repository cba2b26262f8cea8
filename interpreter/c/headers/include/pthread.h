// A program here has one thread.
#unsupported pthread_t pthread_mutex_t pthread_cond_t pthread_create pthread_join
