#also size_t time_t clock_t int8_t int16_t int32_t int64_t
// A size, or -1 for failure.
typedef long ssize_t;
// A position in a file.
typedef long off_t;
// A short name for unsigned int.
typedef unsigned int uint;
// An older name for an unsigned type.
typedef unsigned short ushort;
typedef unsigned long ulong;
typedef unsigned char u_char;
typedef unsigned int u_int;
typedef unsigned long u_long;
typedef uint8_t u_int8_t;
typedef uint16_t u_int16_t;
typedef uint32_t u_int32_t;
typedef uint64_t u_int64_t;
// An older name for an address.
typedef char *caddr_t;
// The number of a process, a user or a group.
typedef int pid_t;
typedef unsigned uid_t;
typedef unsigned gid_t;
// A file's kind and permissions.
typedef unsigned mode_t;
// The number of a device, and of a file on it.
typedef unsigned long dev_t;
typedef unsigned long ino_t;
