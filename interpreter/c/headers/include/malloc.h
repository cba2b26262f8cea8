#also malloc calloc realloc free alloca size_t NULL
