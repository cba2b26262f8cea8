// A type whose values are true and false.
typedef _Bool bool;
// A truth value.
#define true 1
#define false 0
// Says that bool, true and false exist.
#define __bool_true_false_are_defined 1
