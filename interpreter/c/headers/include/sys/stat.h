#also off_t time_t
