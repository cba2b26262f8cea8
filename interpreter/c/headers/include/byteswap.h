#also stdint.h
// The same bytes in the opposite order.
#define bswap_16(bytes) __builtin_bswap16(bytes)
#define bswap_32(bytes) __builtin_bswap32(bytes)
#define bswap_64(bytes) __builtin_bswap64(bytes)
