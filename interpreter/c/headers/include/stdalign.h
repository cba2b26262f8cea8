// The alignment of a type, in bytes.
#define alignof(type) _Alignof(type)
// Asks for an alignment.
#define alignas(alignment) _Alignas(alignment)
