#also malloc calloc realloc free alloca memalign malloc_usable_size size_t NULL
