#also alloca size_t
