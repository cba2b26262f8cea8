#also sys/types.h size_t wchar_t NULL int8_t int16_t int32_t int64_t time_t clock_t errno_t rsize_t
#lends limits.h errno
// An exit status.
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
// The largest number that rand gives.
#define RAND_MAX 2147483647
// A new, uninitialised block of size bytes, or NULL if there is no room.
void *malloc(size_t size);
// A new block of count items of size bytes each, all zero.
void *calloc(size_t count, size_t size);
// Moves a block's contents to a new block of size bytes, and frees the old one.
void *realloc(void *block, size_t size);
// As realloc, for count items of size bytes each.
void *reallocarray(void *block, size_t count, size_t size);
// As malloc, at an address that is a multiple of the alignment.
void *aligned_alloc(size_t alignment, size_t size);
#alias memalign
// As aligned_alloc, but it stores the block and gives 0, or else the value of errno.
int posix_memalign(void **block, size_t alignment, size_t size) {
    if (alignment % sizeof *block) return EINVAL;
    void *new = aligned_alloc(alignment, size);
    if (new) *block = new;
    return new ? 0 : errno;
}
// The size of a block from malloc.
size_t malloc_usable_size(void *block);
#alias _msize
// An uninitialised block on the stack, which ends when the calling function returns.
void *alloca(size_t size);
// Gives a block back. Every pointer to it becomes unusable.
void free(void *block);
// Ends the program, after calling the functions given to atexit.
_Noreturn void exit(int status) {
    while (__exit_handler_count > 0) __exit_handlers[--__exit_handler_count]();
    _Exit(status);
}
// Has a function called when the program ends. There is room for 64.
int atexit(void (*handler)(void)) {
    if (__exit_handler_count == 64) return -1;
    __exit_handlers[__exit_handler_count++] = handler;
    return 0;
}
typedef void (*__exit_handler)(void);
__exit_handler __exit_handlers[64];
int __exit_handler_count;
// Ends the program at once.
_Noreturn void _Exit(int status);
#alias _exit quick_exit
// Stops the program with an error.
_Noreturn void abort(void);
// The absolute value.
int abs(int n);
long labs(long n);
long long llabs(long long n);
// A quotient and a remainder.
typedef struct { int quot, rem; } div_t;
typedef struct { long quot, rem; } ldiv_t;
typedef struct { long long quot, rem; } lldiv_t;
// Divides, and gives both the quotient and the remainder.
div_t div(int n, int by) {
    return (div_t){n / by, n % by};
}
ldiv_t ldiv(long n, long by) {
    return (ldiv_t){n / by, n % by};
}
lldiv_t lldiv(long long n, long long by) {
    return (lldiv_t){n / by, n % by};
}
// The number at the start of a string, or 0 if there is none.
int atoi(const char *text);
long atol(const char *text);
long long atoll(const char *text);
#alias _atoi64
double atof(const char *text);
// The integer at the start of a string. Unless end is NULL, *end shows where it stopped.
long strtol(const char *text, char **end, int base);
long long strtoll(const char *text, char **end, int base);
unsigned long strtoul(const char *text, char **end, int base);
unsigned long long strtoull(const char *text, char **end, int base);
// The number at the start of a string. Unless end is NULL, *end shows where it stopped.
double strtod(const char *text, char **end);
float strtof(const char *text, char **end);
long double strtold(const char *text, char **end);
// The next pseudo-random number, from 0 to RAND_MAX. The sequence is glibc's.
int rand(void) {
    if (!__random_seeded) srand(1);
    int rear = __random_rear, front = rear < 28 ? rear + 3 : rear - 28;
    __random_rear = rear < 30 ? rear + 1 : 0;
    return (__random_state[front] += __random_state[rear]) >> 1;
}
long random(void) {
    return rand();
}
// Starts the sequence that belongs to a seed.
void srand(unsigned seed) {
    __seed_random(__random_state, seed);
    __random_rear = 0;
    __random_seeded = 1;
}
void srandom(unsigned seed) {
    srand(seed);
}
// As rand, keeping its place in *seed.
int rand_r(unsigned *seed) {
    int bits = 0;
    for (int part = 0; part < 3; part++) {
        *seed = *seed * 1103515245 + 12345;
        bits = bits << 10 ^ (*seed >> 16) % (part ? 1024 : 2048);
    }
    return bits;
}
// 32 pseudo-random bits, the same in every run.
uint32_t arc4random(void) {
    return __next_48_bits() >> 16;
}
// A pseudo-random number from 0 up to a limit, the same in every run.
uint32_t arc4random_uniform(uint32_t limit) {
    return (uint64_t)arc4random() * limit >> 32;
}
// A pseudo-random number from 0 up to 1.
double drand48(void) {
    return __next_48_bits() / 0x1p48;
}
// A pseudo-random number from 0 to RAND_MAX, from the sequence of drand48.
long lrand48(void) {
    return __next_48_bits() >> 17;
}
// Starts the sequence of drand48 that belongs to a seed.
void srand48(long seed) {
    __48_bits = (unsigned long long)(unsigned)seed << 16 | 0x330e;
}
unsigned long long __next_48_bits(void) {
    return __48_bits = (__48_bits * 0x5deece66dULL + 11) & 0xffffffffffffULL;
}
unsigned long long __48_bits;
unsigned __random_state[31];
int __random_rear;
int __random_seeded;
void __seed_random(unsigned *state, unsigned seed);
// Sorts an array. compare gives less than, equal to or more than 0. Equal items keep their order.
void qsort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    // A merge sort that makes glibc's comparisons in glibc's order. It keeps its own list of
    // unfinished parts, because recursion does not work in a layout that has no stack.
    size_t counts[32];
    char small[256], stages[32];
    if (count < 2 || size == 0) return;
    char *spare = __sorting_space(base, count, size, small, sizeof small), *end = base;
    int depth = 0;
    counts[0] = count;
    stages[0] = 0;
    while (depth >= 0) {
        size_t whole = counts[depth], half = whole / 2;
        int stage = stages[depth]++;
        if (stage < 2) {
            size_t part = stage == 0 ? half : whole - half;
            if (part == 1) {
                end += size;
            } else {
                counts[++depth] = part;
                stages[depth] = 0;
            }
            continue;
        }
        char *start = end - whole * size, *middle = start + half * size;
        char *left = start, *right = middle, *to = spare;
        while (left < middle && right < end) {
            char *next;
            if (compare(left, right) <= 0) {
                next = left;
                left += size;
            } else {
                next = right;
                right += size;
            }
            // A struct is copied whether its bytes are set or not, and more quickly than by a call.
            typedef struct { char bytes[4]; } Four;
            typedef struct { char bytes[8]; } Eight;
            if (size == 4) *(Four *)to = *(Four *)next;
            else if (size == 8) *(Eight *)to = *(Eight *)next;
            else memmove(to, next, size);
            to += size;
        }
        memmove(start + (to - spare), left, middle - left);
        memmove(start, spare, to - spare);
        depth--;
    }
    if (spare != small) free(spare);
}
char *__sorting_space(void *base, size_t count, size_t size, char *small, size_t room);
// Finds an item equal to the key in a sorted array, or gives NULL.
void *bsearch(const void *key, const void *base, size_t count, size_t size,
              int (*compare)(const void *, const void *)) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        char *item = (char *)base + middle * size;
        int order = compare(key, item);
        if (order == 0) return item;
        if (order < 0) high = middle; else low = middle + 1;
    }
    return NULL;
}
// Takes the commands for the console's window, such as pause and cls, which do nothing, and echo.
int system(const char *command);
char **__environment;
char *__no_variables[1];
// Where the list of environment variables is.
void *__address_of_environ(void) {
    if (!__environment) __environment = __no_variables;
    return &__environment;
}
// The place in that list of a name of this length, or else of the NULL that ends it.
char **__variable(const char *name, size_t length) {
    char **at = *(char ***)__address_of_environ();
    while (*at && (strncmp(*at, name, length) || (*at)[length] != '=')) at++;
    return at;
}
// A block that the library keeps, so that it does not leak.
void *__keep(size_t size);
// An environment variable's value, or NULL. The environment starts empty.
char *getenv(const char *name) {
    size_t length = strlen(name);
    char *found = *__variable(name, length);
    return found ? found + length + 1 : NULL;
}
// Removes an environment variable.
int unsetenv(const char *name) {
    if (!*name || strchr(name, '=')) return errno = EINVAL, -1;
    for (char **at = __variable(name, strlen(name)); *at; at++) at[0] = at[1];
    return 0;
}
// Makes a text such as "NAME=value" a part of the environment, without copying it.
int putenv(char *setting) {
    if (!strchr(setting, '=')) return unsetenv(setting);
    char **at = __variable(setting, strcspn(setting, "="));
    if (!*at) {
        size_t count = at - __environment;
        char **longer = __keep((count + 2) * sizeof *longer);
        if (!longer) return errno = ENOMEM, -1;
        __environment = memcpy(longer, __environment, count * sizeof *longer);
        at = longer + count;
        at[1] = NULL;
    }
    *at = setting;
    return 0;
}
// Gives an environment variable a copy of a value, unless it has one that is not to be replaced.
int setenv(const char *name, const char *value, int replace) {
    if (!*name || strchr(name, '=')) return errno = EINVAL, -1;
    if (!replace && getenv(name)) return 0;
    char *setting = __keep(strlen(name) + strlen(value) + 2);
    if (!setting) return errno = ENOMEM, -1;
    sprintf(setting, "%s=%s", name, value);
    return putenv(setting);
}
// Makes and opens a new file, putting digits in place of the XXXXXX that ends its name.
int mkstemp(char *name) {
    size_t length = strlen(name);
    if (length < 6 || strcmp(name + length - 6, "XXXXXX")) return errno = EINVAL, -1;
    for (;;) {
        sprintf(name + length - 6, "%06d", ++__temporary_names % 1000000);
        int descriptor = open(name, O_RDWR | O_CREAT | O_EXCL);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
}
// Writes a number in a base from 2 to 36. Only in base 10 does it have a sign.
char *itoa(int n, char *to, int base) {
    return __write_digits(base == 10 ? n : (long long)(unsigned)n, to, base);
}
#alias _itoa
char *ltoa(long n, char *to, int base) {
    return __write_digits(n, to, base);
}
#alias _ltoa
char *ultoa(unsigned long n, char *to, int base) {
    return base == 10 ? (sprintf(to, "%lu", n), to) : __write_digits(n, to, base);
}
#alias _ultoa
char *_i64toa(long long n, char *to, int base) {
    return __write_digits(n, to, base);
}
// As itoa, into size bytes. Text that does not fit stops the program.
errno_t _itoa_s(int n, char *to, size_t size, int base) {
    return _i64toa_s(base == 10 ? n : (long long)(unsigned)n, to, size, base);
}
errno_t _i64toa_s(long long n, char *to, size_t size, int base) {
    char digits[66];
    __require_fit(to, size, strlen(__write_digits(n, digits, base)) + 1);
    strcpy(to, digits);
    return 0;
}
#alias _ltoa_s _ultoa_s
// Turbo C's seeding from the clock, and its random(limit).
void randomize(void) {
    srand(time(NULL));
}
int __random_below(int limit) {
    return limit > 0 ? rand() % limit : 0;
}
// Writes a number with at most this many significant digits.
char *gcvt(double x, int digits, char *to) {
    sprintf(to, "%.*g", digits < 17 ? digits : 17, x);
    return to;
}
#alias _gcvt
char *__write_digits(long long n, char *to, int base) {
    char digits[66], *first = digits + 65;
    int has_sign = base == 10 && n < 0;
    unsigned long long rest = has_sign ? -(unsigned long long)n : n;
    *first = 0;
    if (base >= 2 && base <= 36) {
        do *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
        while (rest /= base);
        if (has_sign) *--first = '-';
    }
    return strcpy(to, first);
}
// Stops the program if needed is more than size, or than the array holds.
void __require_fit(const void *array, size_t size, size_t needed);
// The larger or the smaller of two numbers, for Visual Studio's max and min.
long long __signed_extreme(int is_max, long long a, long long b) {
    return (a > b) == is_max ? a : b;
}
unsigned long long __unsigned_extreme(int is_max, unsigned long long a, unsigned long long b) {
    return (a > b) == is_max ? a : b;
}
double __real_extreme(int is_max, double a, double b) {
    return (is_max ? a > b : a < b) ? a : b;
}
long double __wide_extreme(int is_max, long double a, long double b) {
    return (is_max ? a > b : a < b) ? a : b;
}
// The number of elements in an array.
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
// The type of a size in Microsoft's `_s` functions.
typedef size_t rsize_t;
// As the count of strncpy_s or strncat_s, it takes as much as fits.
#define _TRUNCATE ((size_t)-1)
// The longest path on Windows.
#define _MAX_PATH 260
// Use setenv, unsetenv and getenv.
#unsupported clearenv _putenv _putenv_s _dupenv_s getenv_s
// A program here does not learn where its folder is.
#unsupported *realpath
// The most bytes in a character of UTF-8.
#define MB_CUR_MAX ((size_t)4)
// How many bytes the first character of UTF-8 text takes: 0 for the terminator, -1 if it is none.
int mblen(const char *text, size_t limit) {
    return mbtowc(NULL, text, limit);
}
// As mblen, and unless to is NULL it stores the character.
int mbtowc(wchar_t *to, const char *text, size_t limit) {
    if (!text) return 0;
    int c = limit ? (unsigned char)*text : 0x80, length = 1 + (c >= 0xc0) + (c >= 0xe0) + (c >= 0xf0);
    if ((c >= 0x80 && c < 0xc2) || c > 0xf4 || length > limit) return errno = EILSEQ, -1;
    if (length > 1) c &= 0x7f >> length;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return errno = EILSEQ, -1;
        c = c << 6 | (text[i] & 0x3f);
    }
    if (to) *to = c;
    return c ? length : 0;
}
// Stores a wide character as UTF-8, with no terminator, and gives its length.
int wctomb(char *to, wchar_t c) {
    char bytes[5];
    int length = to ? sprintf(bytes, "%lc", c) : 0;
    if (to) memcpy(to, bytes, length);
    return length;
}
// Turns UTF-8 into at most size wide characters, and gives their number. With NULL it only counts.
size_t mbstowcs(wchar_t *to, const char *text, size_t size) {
    size_t count = 0;
    for (int length; !to || count < size; count++, text += length)
        if ((length = mbtowc(to ? to + count : NULL, text, 4)) <= 0) return length ? -1 : count;
    return count;
}
// Turns wide text into at most size bytes of UTF-8, and gives their number. With NULL it only counts.
size_t wcstombs(char *to, const wchar_t *text, size_t size) {
    size_t count = 0;
    for (char bytes[4]; !to || count < size; text++) {
        int length = wctomb(bytes, *text);
        if (to && count + length > size) break;
        if (to) memcpy(to + count, bytes, length);
        if (!*text) break;
        count += length;
    }
    return count;
}
// It is not implemented. Use qsort or bsearch, with a static variable for the extra argument.
#unsupported qsort_r qsort_s *bsearch_s
// It is not implemented.
#unsupported *ecvt *fcvt *mktemp *mkdtemp *valloc *initstate *setstate mrand48 .erand48 nrand48 jrand48
#unsupported random_r arc4random_buf at_quick_exit on_exit getsubopt malloc_stats malloc_trim mallopt
#unsupported *lsearch *tsearch *tfind *tdelete twalk hcreate *hsearch hdestroy
// The first element that compares as equal to the key, or NULL.
void *lfind(const void *key, const void *first, const size_t *count, size_t size, int (*compare)(const void *, const void *)) {
    return _lfind(key, first, &(unsigned){*count}, size, compare);
}
void *_lfind(const void *key, const void *first, const unsigned *count, unsigned size, int (*compare)(const void *, const void *)) {
    for (const char *at = first, *end = at + *count * size; at < end; at += size)
        if (!compare(key, at)) return (void *)at;
    return NULL;
}
