#also off_t mode_t SEEK_SET SEEK_CUR SEEK_END sys/stat.h
// How open opens a file: one of these three, with any of the others.
#define O_RDONLY 0
#define O_WRONLY 01
#define O_RDWR 02
// The bits that hold one of those three.
#define O_ACCMODE 03
// Makes the file if it is not there.
#define O_CREAT 0100
// With O_CREAT, fails if the file is there.
#define O_EXCL 0200
// Empties the file.
#define O_TRUNC 01000
// Writes at the end of the file.
#define O_APPEND 02000
// A flag that changes nothing here.
#define O_NONBLOCK 04000
#define O_NDELAY O_NONBLOCK
#define O_NOCTTY 0400
#define O_SYNC 04010000
#define O_CLOEXEC 02000000
#define O_BINARY 0
#define O_TEXT 0
// Visual Studio's name for a flag of open.
#define _O_RDONLY O_RDONLY
#define _O_WRONLY O_WRONLY
#define _O_RDWR O_RDWR
#define _O_CREAT O_CREAT
#define _O_TRUNC O_TRUNC
#define _O_APPEND O_APPEND
#define _O_BINARY O_BINARY
#define _O_TEXT O_TEXT
// Opens a file, and gives the lowest descriptor that is free, or -1.
int open(const char *path, int flags, ...);
#alias _open
// Opens a file for writing, making or emptying it.
int creat(const char *path, mode_t permissions) {
    return open(path, O_WRONLY | O_CREAT | O_TRUNC);
}
// An order to fcntl.
#define F_GETFL 3
#define F_SETFL 4
// A descriptor here has no flags or locks to change.
#unsupported fcntl flock lockf _setmode
