// The word for a complex type.
#define complex _Complex
// There are no complex numbers here. Use a struct of two doubles.
#unsupported creal cimag cabs carg conj cproj csqrt cexp clog cpow csin ccos ctan
