#also size_t ssize_t off_t pid_t intptr_t NULL SEEK_SET SEEK_CUR SEEK_END
#also optarg optind opterr optopt uid_t gid_t
// The descriptor of a standard stream.
#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
// Reads up to size bytes. Gives how many it read, which is 0 at the end, or -1.
ssize_t read(int descriptor, void *to, size_t size);
#alias _read
// Writes size bytes. Gives how many it wrote, or -1.
ssize_t write(int descriptor, const void *from, size_t size);
#alias _write
// As the function without the p, at a position, and without moving.
ssize_t pread(int descriptor, void *to, size_t size, off_t position) {
    off_t old = lseek(descriptor, 0, SEEK_CUR);
    ssize_t count = lseek(descriptor, position, SEEK_SET) < 0 ? -1 : read(descriptor, to, size);
    lseek(descriptor, old, SEEK_SET);
    return count;
}
ssize_t pwrite(int descriptor, const void *from, size_t size, off_t position) {
    off_t old = lseek(descriptor, 0, SEEK_CUR);
    ssize_t count = lseek(descriptor, position, SEEK_SET) < 0 ? -1 : write(descriptor, from, size);
    lseek(descriptor, old, SEEK_SET);
    return count;
}
// Moves to an offset from SEEK_SET, SEEK_CUR or SEEK_END. Gives the new position, or -1.
off_t lseek(int descriptor, off_t offset, int whence);
#alias _lseek
// Closes a descriptor.
int close(int descriptor);
#alias _close
// Another descriptor that shares this one's file and position.
int dup(int descriptor);
// As dup, with the number that is wanted, which is closed first.
int dup2(int descriptor, int wanted);
// Cuts a file, or fills it with zeros, to a length.
int ftruncate(int descriptor, off_t length);
int truncate(const char *path, off_t length) {
    int descriptor = open(path, O_WRONLY), result = descriptor < 0 ? -1 : ftruncate(descriptor, length);
    if (descriptor >= 0) close(descriptor);
    return result;
}
#called truncate
// Does nothing, because files are only in memory.
int fsync(int descriptor) {
    return __measure_open(descriptor) == -1 ? -1 : 0;
}
// Gives 0, because no descriptor here is a terminal.
int isatty(int descriptor) {
    return 0;
}
// Removes a file.
int unlink(const char *path) {
    return __measure(path) == -2 ? (errno = EISDIR, -1) : remove(path);
}
#alias _unlink
// Removes an empty folder.
int rmdir(const char *path) {
    return __measure(path) >= 0 ? (errno = ENOTDIR, -1) : remove(path);
}
#alias _rmdir
// What access asks of a file: to exist, be run, be written or be read.
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
// Gives 0 if a file can be used so, and otherwise -1. No file can be run.
int access(const char *path, int use) {
    long long size = __measure(path);
    return size == -1 ? -1 : size >= 0 && use & X_OK ? (errno = EACCES, -1) : 0;
}
#alias _access
// Waits for a number of seconds.
unsigned sleep(unsigned seconds) {
    __wait(seconds);
    return 0;
}
// Waits for a number of microseconds.
int usleep(useconds_t microseconds) {
    __wait(microseconds / 1e6);
    return 0;
}
// A number of microseconds.
typedef unsigned useconds_t;
// Moves the end of the program's own heap. Gives where it was, or (void *)-1 if there is no room.
void *sbrk(intptr_t increment);
// Moves that end to an address. Gives 0, or -1 if it cannot.
int brk(void *end) {
    return sbrk((uintptr_t)end - (uintptr_t)sbrk(0)) == (void *)-1 ? -1 : 0;
}
// The size of a page.
int getpagesize(void) {
    return 4096;
}
// What sysconf is asked for: the size of a page, or how far times counts in a second.
#define _SC_CLK_TCK 2
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE 30
// The answer for _SC_PAGESIZE or _SC_CLK_TCK, and -1 for anything else.
long sysconf(int name) {
    return name == _SC_PAGESIZE ? getpagesize() : name == _SC_CLK_TCK ? 100 : (errno = EINVAL, -1);
}
// A program here stays in its folder.
#unsupported chdir _chdir
// Gives ".", since a program here does not learn where its folder is. With NULL, free the result.
char *getcwd(char *to, size_t size) {
    if (size < 2 && (to || size)) return errno = size ? ERANGE : EINVAL, NULL;
    if (!to && !(to = malloc(size ? size : 2))) return NULL;
    return strcpy(to, ".");
}
#alias _getcwd
// The number of this process, which is always the same.
pid_t getpid(void) {
    return 1000;
}
#alias _getpid
// The number of its parent, and of its user or group, which are always the same too.
pid_t getppid(void) {
    return 999;
}
uid_t getuid(void) {
    return 1000;
}
#alias geteuid getgid getegid
// Where code ends, and where static data does: variables with and without a value are not kept apart.
void *__address_of_etext(void);
void *__address_of_end(void);
#alias __address_of_edata
// The size of an open file, or -1.
long _filelength(int descriptor) {
    long long size = __measure_open(descriptor);
    return size < -1 ? 0 : size;
}
#alias filelength
// Files here have no links, owners or permissions.
#unsupported link symlink readlink chown fchown chmod fchmod utime sync
// A program here cannot start or name other processes, or change its user.
#unsupported fork vfork execl execlp execle execv execvp execve pipe mkfifo wait waitpid nice setsid
#unsupported setpgid getpgid getpgrp setuid *getlogin gethostname
#called link sync nice
// A program here receives only the signals that it raises itself.
#unsupported pause alarm
// It is not implemented.
#unsupported *crypt *getpass
// There is no operating system to ask.
#unsupported *ttyname syscall fdatasync getsid setgid seteuid setpgrp tcgetpgrp tcsetpgrp ualarm
