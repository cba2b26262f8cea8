#also size_t off_t
// What a mapping may be used for. Here every mapping can be read and written.
#define PROT_NONE 0
#define PROT_READ 0x1
#define PROT_WRITE 0x2
#define PROT_EXEC 0x4
// A kind of mapping. An anonymous one has no file, and starts as zeros.
#define MAP_SHARED 0x1
#define MAP_PRIVATE 0x2
#define MAP_FIXED 0x10
#define MAP_ANONYMOUS 0x20
#define MAP_ANON 0x20
#define MAP_NORESERVE 0x4000
// What mmap gives when it fails.
#define MAP_FAILED ((void *)-1)
// New pages that hold zeros, or a copy of a file. The address that is hinted at is ignored.
void *mmap(void *hint, size_t size, int uses, int flags, int descriptor, off_t offset);
// Gives pages back. Every pointer to them becomes unusable.
int munmap(void *pages, size_t size);
// Pages here keep their place and their uses, and belong to no file.
#unsupported mprotect msync *mremap shm_open shm_unlink
