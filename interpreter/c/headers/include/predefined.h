// The compiler and the system whose results a program gets here.
#define __GNUC__ 14
#define __GNUC_MINOR__ 4
#define __GNUC_PATCHLEVEL__ 0
#define __VERSION__ "14.4.0"
#define __linux__ 1
#define __unix__ 1
// Characters and floating numbers follow their usual standards.
#define __STDC_UTF_16__ 1
#define __STDC_UTF_32__ 1
#define __STDC_IEC_559__ 1
// When the file was last changed, which is not known.
#define __TIMESTAMP__ "??? ??? ?? ??:??:?? ????"
// gcc's own name for a type.
#define __INT8_TYPE__ signed char
#define __UINT8_TYPE__ unsigned char
#define __INT16_TYPE__ short
#define __UINT16_TYPE__ unsigned short
#define __UINT64_TYPE__ unsigned __INT64_TYPE__
#define __INTMAX_TYPE__ __INT64_TYPE__
#define __UINTMAX_TYPE__ unsigned __INT64_TYPE__
#define __WINT_TYPE__ unsigned
#define __CHAR16_TYPE__ unsigned short
#define __CHAR32_TYPE__ unsigned
// gcc's own name for a size or a limit.
#define __SIZEOF_SIZE_T__ __SIZEOF_LONG__
#define __SIZEOF_PTRDIFF_T__ __SIZEOF_LONG__
#define __SIZEOF_LONG_DOUBLE__ (8 + __SIZEOF_LONG__)
#define __SIZEOF_WCHAR_T__ 4
#define __BIGGEST_ALIGNMENT__ 16
#define __INT_WIDTH__ 32
#define __SCHAR_MAX__ 0x7f
#define __SHRT_MAX__ 0x7fff
#define __LONG_LONG_MAX__ 0x7fffffffffffffffLL
#define __WCHAR_MAX__ 0x7fffffff
#define __SIZE_MAX__ (2UL * __LONG_MAX__ + 1)
#define __PTRDIFF_MAX__ __LONG_MAX__
#define __INTPTR_MAX__ __LONG_MAX__
#define __UINTPTR_MAX__ __SIZE_MAX__
#define __INT8_MAX__ 0x7f
#define __UINT8_MAX__ 0xff
#define __INT16_MAX__ 0x7fff
#define __UINT16_MAX__ 0xffff
#define __INT32_MAX__ 0x7fffffff
#define __UINT32_MAX__ 0xffffffffU
#define __INT64_MAX__ 0x7fffffffffffffff
#define __UINT64_MAX__ 0xffffffffffffffffU
#define __INTMAX_MAX__ __INT64_MAX__
#define __UINTMAX_MAX__ __UINT64_MAX__
#define __FLT_EVAL_METHOD__ 0
#define __FLT_MAX__ 0x1.fffffep127f
#define __FLT_MIN__ 0x1p-126f
#define __FLT_EPSILON__ 0x1p-23f
#define __FLT_DIG__ 6
#define __FLT_MANT_DIG__ 24
#define __DBL_MAX__ 0x1.fffffffffffffp1023
#define __DBL_MIN__ 0x1p-1022
#define __DBL_EPSILON__ 0x1p-52
#define __DBL_DIG__ 15
#define __DBL_MANT_DIG__ 53
#define __LDBL_MAX__ 0x1.fffffffffffffffep16383L
#define __LDBL_MIN__ 0x1p-16382L
#define __LDBL_EPSILON__ 0x1p-63L
#define __LDBL_DIG__ 18
#define __LDBL_MANT_DIG__ 64
// How strictly an atomic operation is ordered among others.
#define __ATOMIC_RELAXED 0
#define __ATOMIC_CONSUME 1
#define __ATOMIC_ACQUIRE 2
#define __ATOMIC_RELEASE 3
#define __ATOMIC_ACQ_REL 4
#define __ATOMIC_SEQ_CST 5
