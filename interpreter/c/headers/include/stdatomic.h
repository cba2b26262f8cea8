#also size_t
// A number that threads may share, which is a plain one here.
typedef _Bool atomic_bool;
typedef char atomic_char;
typedef int atomic_int;
typedef unsigned atomic_uint;
typedef long atomic_long;
typedef unsigned long atomic_ulong;
typedef long long atomic_llong;
typedef unsigned long long atomic_ullong;
typedef signed char atomic_schar;
typedef unsigned char atomic_uchar;
typedef short atomic_short;
typedef unsigned short atomic_ushort;
typedef long atomic_intptr_t;
typedef size_t atomic_uintptr_t;
typedef long atomic_ptrdiff_t;
typedef int_fast32_t atomic_int_fast32_t;
typedef uint_fast32_t atomic_uint_fast32_t;
typedef int_fast64_t atomic_int_fast64_t;
typedef uint_fast64_t atomic_uint_fast64_t;
typedef size_t atomic_size_t;
typedef struct { _Bool is_set; } atomic_flag;
// The first value of such a number, or of a flag.
#define ATOMIC_VAR_INIT(value) (value)
#define ATOMIC_FLAG_INIT {0}
// How strictly an operation is ordered among others.
typedef unsigned memory_order;
#define memory_order_relaxed 0
#define memory_order_consume 1
#define memory_order_acquire 2
#define memory_order_release 3
#define memory_order_acq_rel 4
#define memory_order_seq_cst 5
// Operations on this type never wait.
#define ATOMIC_BOOL_LOCK_FREE 2
#define ATOMIC_CHAR_LOCK_FREE 2
#define ATOMIC_INT_LOCK_FREE 2
#define ATOMIC_LONG_LOCK_FREE 2
#define ATOMIC_LLONG_LOCK_FREE 2
#define ATOMIC_POINTER_LOCK_FREE 2
// An atomic operation. With one thread, a plain one does the same.
#define atomic_init(place, value) __atomic_store_n(place, value, 0)
#define atomic_is_lock_free(place) (sizeof *(place) <= 8)
#define atomic_thread_fence(order) ((void)(order))
#define atomic_signal_fence(order) ((void)(order))
#define atomic_load(...) __atomic_load_n(__VA_ARGS__, 5)
#define atomic_load_explicit(...) __atomic_load_n(__VA_ARGS__)
#define atomic_store(...) __atomic_store_n(__VA_ARGS__, 5)
#define atomic_store_explicit(...) __atomic_store_n(__VA_ARGS__)
#define atomic_exchange(...) __atomic_exchange_n(__VA_ARGS__, 5)
#define atomic_exchange_explicit(...) __atomic_exchange_n(__VA_ARGS__)
#define atomic_compare_exchange_strong(...) __atomic_compare_exchange_n(__VA_ARGS__, 5)
#define atomic_compare_exchange_strong_explicit(...) __atomic_compare_exchange_n(__VA_ARGS__)
#define atomic_compare_exchange_weak(...) __atomic_compare_exchange_n(__VA_ARGS__, 5)
#define atomic_compare_exchange_weak_explicit(...) __atomic_compare_exchange_n(__VA_ARGS__)
#define atomic_flag_test_and_set(...) __atomic_test_and_set(__VA_ARGS__, 5)
#define atomic_flag_test_and_set_explicit(...) __atomic_test_and_set(__VA_ARGS__)
#define atomic_flag_clear(...) __atomic_clear(__VA_ARGS__, 5)
#define atomic_flag_clear_explicit(...) __atomic_clear(__VA_ARGS__)
#define atomic_fetch_add(...) __atomic_fetch_add(__VA_ARGS__, 5)
#define atomic_fetch_add_explicit(...) __atomic_fetch_add(__VA_ARGS__)
#define atomic_fetch_sub(...) __atomic_fetch_sub(__VA_ARGS__, 5)
#define atomic_fetch_sub_explicit(...) __atomic_fetch_sub(__VA_ARGS__)
#define atomic_fetch_and(...) __atomic_fetch_and(__VA_ARGS__, 5)
#define atomic_fetch_and_explicit(...) __atomic_fetch_and(__VA_ARGS__)
#define atomic_fetch_or(...) __atomic_fetch_or(__VA_ARGS__, 5)
#define atomic_fetch_or_explicit(...) __atomic_fetch_or(__VA_ARGS__)
#define atomic_fetch_xor(...) __atomic_fetch_xor(__VA_ARGS__, 5)
#define atomic_fetch_xor_explicit(...) __atomic_fetch_xor(__VA_ARGS__)
