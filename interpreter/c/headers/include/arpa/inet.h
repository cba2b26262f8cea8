#also stdint.h sys/socket.h
// Turns a number to or from the order with the most significant byte first.
uint32_t htonl(uint32_t n) {
    return __builtin_bswap32(n);
}
#alias ntohl
uint16_t htons(uint16_t n) {
    return __builtin_bswap16(n);
}
#alias ntohs
