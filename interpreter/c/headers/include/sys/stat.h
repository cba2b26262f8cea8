#also sys/types.h
// What stat tells of a file. Only its kind and its size mean anything here.
struct stat {
    dev_t st_dev;
    ino_t st_ino;
    unsigned long st_nlink;
    mode_t st_mode;
    uid_t st_uid;
    gid_t st_gid;
    dev_t st_rdev;
    off_t st_size;
    long st_blksize, st_blocks;
    union { struct timespec st_atim; time_t st_atime; };
    union { struct timespec st_mtim; time_t st_mtime; };
    union { struct timespec st_ctim; time_t st_ctime; };
    long unused[3];
};
// The bits of st_mode that give a file's kind, and each kind.
#define S_IFMT 0170000
#define S_IFIFO 0010000
#define S_IFCHR 0020000
#define S_IFDIR 0040000
#define S_IFBLK 0060000
#define S_IFREG 0100000
#define S_IFLNK 0120000
#define S_IFSOCK 0140000
// Whether a file with this st_mode is of a kind.
#define S_ISFIFO(mode) (((mode) & S_IFMT) == S_IFIFO)
#define S_ISCHR(mode) (((mode) & S_IFMT) == S_IFCHR)
#define S_ISDIR(mode) (((mode) & S_IFMT) == S_IFDIR)
#define S_ISBLK(mode) (((mode) & S_IFMT) == S_IFBLK)
#define S_ISREG(mode) (((mode) & S_IFMT) == S_IFREG)
#define S_ISLNK(mode) (((mode) & S_IFMT) == S_IFLNK)
#define S_ISSOCK(mode) (((mode) & S_IFMT) == S_IFSOCK)
// Permission for the owner, the group or others to read, write or run a file.
#define S_IRWXU 0700
#define S_IRUSR 0400
#define S_IWUSR 0200
#define S_IXUSR 0100
#define S_IRWXG 070
#define S_IRGRP 040
#define S_IWGRP 020
#define S_IXGRP 010
#define S_IRWXO 07
#define S_ISUID 04000
#define S_ISGID 02000
#define S_ISVTX 01000
#define S_IROTH 04
#define S_IWOTH 02
#define S_IXOTH 01
#define S_IREAD 0400
#define S_IWRITE 0200
#define _S_IREAD 0400
#define _S_IWRITE 0200
// Stores a file's kind and size. Gives 0, or -1 if there is no such file.
int stat(const char *path, struct stat *out) {
    return __describe_file(__measure(path), out);
}
#alias lstat
// As stat, for a descriptor.
int fstat(int descriptor, struct stat *out) {
    return __describe_file(__measure_open(descriptor), out);
}
int __describe_file(long long size, struct stat *out) {
    if (size == -1) return -1;
    *out = (struct stat){.st_nlink = 1, .st_blksize = 4096};
    out->st_mode = size == -2 ? S_IFDIR | 0755 : size == -3 ? S_IFCHR | 0666 : S_IFREG | 0644;
    out->st_size = size == -2 ? 4096 : size == -3 ? 0 : size;
    out->st_blocks = (out->st_size + 4095) / 4096 * 8;
    return 0;
}
// A file's size, or -1 for a failure, -2 for a folder and -3 for a device.
long long __measure(const char *path);
long long __measure_open(int descriptor);
// Makes a folder. Its permissions, which Windows does not take, are ignored.
int mkdir(const char *path, ...);
#alias _mkdir
// Does nothing, because files here have no permissions. Gives the usual mask.
mode_t umask(mode_t mask) {
    return 022;
}
