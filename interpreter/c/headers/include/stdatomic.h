#also size_t
// A number that threads may share, which is a plain one here.
typedef _Bool atomic_bool;
typedef char atomic_char;
typedef int atomic_int;
typedef unsigned atomic_uint;
typedef long atomic_long;
typedef unsigned long atomic_ulong;
typedef long long atomic_llong;
typedef size_t atomic_size_t;
typedef struct { _Bool is_set; } atomic_flag;
// The first value of such a number, or of a flag.
#define ATOMIC_VAR_INIT(value) (value)
#define ATOMIC_FLAG_INIT {0}
// How strictly an operation is ordered among others.
#define memory_order_relaxed 0
#define memory_order_acquire 2
#define memory_order_release 3
#define memory_order_acq_rel 4
#define memory_order_seq_cst 5
// A program here has one thread, so plain operators do the same.
#unsupported atomic_init atomic_load atomic_store atomic_exchange atomic_fetch_add atomic_fetch_sub
#unsupported atomic_load_explicit atomic_store_explicit atomic_exchange_explicit atomic_thread_fence
#unsupported atomic_fetch_add_explicit atomic_fetch_sub_explicit atomic_fetch_and atomic_fetch_or
#unsupported atomic_compare_exchange_strong atomic_compare_exchange_weak atomic_flag_test_and_set
#unsupported atomic_flag_clear
