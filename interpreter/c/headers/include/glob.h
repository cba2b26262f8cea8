#also size_t
// The names that match a pattern.
typedef struct { size_t gl_pathc; char **gl_pathv; size_t gl_offs; } glob_t;
// An option of glob, or the result for no match.
#define GLOB_NOCHECK 16
#define GLOB_APPEND 32
#define GLOB_TILDE 4096
#define GLOB_NOMATCH 3
// A program here opens files by name, and cannot list a folder.
#unsupported glob globfree
