#also malloc calloc realloc free size_t NULL
