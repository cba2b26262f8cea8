// The number of the last error that a library function reported.
int errno;
// A value of errno, as Microsoft's `_s` functions give it.
typedef int errno_t;
// Operation not permitted.
#define EPERM 1
// No such file or directory.
#define ENOENT 2
// No such process.
#define ESRCH 3
// Interrupted system call.
#define EINTR 4
// Input/output error.
#define EIO 5
// No such device or address.
#define ENXIO 6
// Argument list too long.
#define E2BIG 7
// Exec format error.
#define ENOEXEC 8
// Bad file descriptor.
#define EBADF 9
// No child processes.
#define ECHILD 10
// Resource temporarily unavailable.
#define EAGAIN 11
// Cannot allocate memory.
#define ENOMEM 12
// Permission denied.
#define EACCES 13
// Bad address.
#define EFAULT 14
// Block device required.
#define ENOTBLK 15
// Device or resource busy.
#define EBUSY 16
// File exists.
#define EEXIST 17
// Invalid cross-device link.
#define EXDEV 18
// No such device.
#define ENODEV 19
// Not a directory.
#define ENOTDIR 20
// Is a directory.
#define EISDIR 21
// Invalid argument.
#define EINVAL 22
// Too many open files in system.
#define ENFILE 23
// Too many open files.
#define EMFILE 24
// Inappropriate ioctl for device.
#define ENOTTY 25
// Text file busy.
#define ETXTBSY 26
// File too large.
#define EFBIG 27
// No space left on device.
#define ENOSPC 28
// Illegal seek.
#define ESPIPE 29
// Read-only file system.
#define EROFS 30
// Too many links.
#define EMLINK 31
// Broken pipe.
#define EPIPE 32
// Numerical argument out of domain.
#define EDOM 33
// Numerical result out of range.
#define ERANGE 34
// Resource deadlock avoided.
#define EDEADLK 35
// File name too long.
#define ENAMETOOLONG 36
// No locks available.
#define ENOLCK 37
// Function not implemented.
#define ENOSYS 38
// Directory not empty.
#define ENOTEMPTY 39
// Too many levels of symbolic links.
#define ELOOP 40
// No message of desired type.
#define ENOMSG 42
// No data available.
#define ENODATA 61
// Timer expired.
#define ETIME 62
// Protocol error.
#define EPROTO 71
// Bad message.
#define EBADMSG 74
// Value too large for defined data type.
#define EOVERFLOW 75
// Invalid or incomplete multibyte or wide character.
#define EILSEQ 84
// Socket operation on non-socket.
#define ENOTSOCK 88
// Message too long.
#define EMSGSIZE 90
// Operation not supported.
#define ENOTSUP 95
// Address already in use.
#define EADDRINUSE 98
// Connection reset by peer.
#define ECONNRESET 104
// No buffer space available.
#define ENOBUFS 105
// Connection timed out.
#define ETIMEDOUT 110
// Connection refused.
#define ECONNREFUSED 111
// Operation already in progress.
#define EALREADY 114
// Operation now in progress.
#define EINPROGRESS 115
// Operation canceled.
#define ECANCELED 125
// Another name for a value of errno.
#define EWOULDBLOCK EAGAIN
#define EOPNOTSUPP ENOTSUP
