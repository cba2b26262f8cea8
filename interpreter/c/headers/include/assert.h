// Stops the program if the condition is false. Defining NDEBUG turns it off.
#define assert(condition) ((condition) ? (void)0 : __assert_fail(#condition))
// Refuses to compile if a constant condition is false.
#define static_assert(...) _Static_assert(__VA_ARGS__)
// Reports a failed assertion.
_Noreturn void __assert_fail(const char *condition);
