// The number of bits in a byte.
#define CHAR_BIT 8
// The smallest value of the type.
#define CHAR_MIN (-128)
#define SCHAR_MIN (-128)
#define SHRT_MIN (-32768)
#define INT_MIN (-INT_MAX - 1)
#define LONG_MIN (-LONG_MAX - 1L)
#define LLONG_MIN (-LLONG_MAX - 1LL)
#define LONG_LONG_MIN LLONG_MIN
#define _I64_MIN LLONG_MIN
// The largest value of the type.
#define CHAR_MAX 127
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MAX __LONG_MAX__
#define ULONG_MAX (LONG_MAX * 2UL + 1UL)
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
#define SSIZE_MAX LONG_MAX
#define LONG_LONG_MAX LLONG_MAX
#define ULONG_LONG_MAX ULLONG_MAX
#define _I64_MAX LLONG_MAX
#define _UI64_MAX ULLONG_MAX
// A usual size for a buffer that holds a path or a line.
#define PATH_MAX 4096
#define LINE_MAX 2048
#define NAME_MAX 255
#define HOST_NAME_MAX 64
#define PIPE_BUF 4096
// The most bytes in a character of any locale.
#define MB_LEN_MAX 16
