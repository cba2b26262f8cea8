#also string.h size_t NULL
