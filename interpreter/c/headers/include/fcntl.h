#also open off_t
