// The pointer that points at nothing.
#define NULL ((void *)0)
// The unsigned type of sizes, and of sizeof.
typedef unsigned long size_t;
// The type of the difference between two pointers.
typedef long ptrdiff_t;
// The type of a wide character.
typedef int wchar_t;
// A type that needs the strictest alignment.
typedef struct { long long whole; long double real; } max_align_t;
// How many bytes into a struct a member lies.
#define offsetof(type, member) __builtin_offsetof(type, member)
