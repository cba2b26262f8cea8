// Marks a function that never returns.
#define noreturn _Noreturn
