#also size_t time_t clock_t int8_t int16_t int32_t int64_t
// A size, or -1 for failure.
typedef long ssize_t;
// A position in a file.
typedef long off_t;
// A short name for unsigned int.
typedef unsigned int uint;
