#also sys/types.h limits.h
// The smaller, or the larger, of two values.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#called MIN MAX
