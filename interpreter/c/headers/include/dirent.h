#also ino_t
// A folder that is being listed, and one of its names.
typedef struct __folder DIR;
struct dirent {
    ino_t d_ino;
    long d_off;
    unsigned short d_reclen;
    unsigned char d_type;
    char d_name[256];
};
// A value of d_type.
#define DT_DIR 4
#define DT_REG 8
// A program here opens files by name, and cannot list a folder.
#unsupported *opendir *readdir closedir rewinddir
#unsupported *fdopendir scandir alphasort dirfd seekdir telldir
