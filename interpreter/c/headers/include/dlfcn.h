#also size_t
// An option of dlopen.
#define RTLD_LAZY 1
#define RTLD_NOW 2
#define RTLD_GLOBAL 256
// A program here is all in its source files.
#unsupported *dlopen *dlsym *dlerror dlclose
