// A position in the extra arguments of a function declared with `...`.
typedef __builtin_va_list va_list;
// Starts reading the arguments that follow the last named parameter.
#define va_start(list, last) __builtin_va_start(list, last)
// The next extra argument, which must have this type.
#define va_arg(list, type) __builtin_va_arg(list, type)
// Copies a position in the arguments.
#define va_copy(to, from) __builtin_va_copy(to, from)
// Ends the reading of the arguments.
#define va_end(list) __builtin_va_end(list)
// Gives the address of an extra argument back, if what was passed there is of this kind and size.
char *__checked_argument(char *argument, int is_real, int size);
