// Windows' name for a type.
typedef unsigned char byte;
typedef unsigned char boolean;
typedef float FLOAT;
typedef double DOUBLE;
