#also stdint.h
// An order of bytes, and this machine's.
#define LITTLE_ENDIAN 1234
#define BIG_ENDIAN 4321
#define BYTE_ORDER LITTLE_ENDIAN
// Turns a number to or from the order with the most significant byte first.
#define htobe16(n) __builtin_bswap16(n)
#define be16toh(n) __builtin_bswap16(n)
#define htobe32(n) __builtin_bswap32(n)
#define be32toh(n) __builtin_bswap32(n)
#define htobe64(n) __builtin_bswap64(n)
#define be64toh(n) __builtin_bswap64(n)
// Turns a number to or from the order with the least significant byte first.
#define htole16(n) ((uint16_t)(n))
#define le16toh(n) ((uint16_t)(n))
#define htole32(n) ((uint32_t)(n))
#define le32toh(n) ((uint32_t)(n))
#define htole64(n) ((uint64_t)(n))
#define le64toh(n) ((uint64_t)(n))
