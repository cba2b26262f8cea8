// Gives its first argument. The second is a hint to gcc.
long __builtin_expect(long value, long likely) {
    return value;
}
// Ends the program, as abort does.
void __builtin_unreachable(void) {
    abort();
}
void __builtin_trap(void) {
    abort();
}
// How many bits are 1.
int __builtin_popcountll(unsigned long long bits) {
    int count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}
int __builtin_popcountl(unsigned long bits) {
    return __builtin_popcountll(bits);
}
int __builtin_popcount(unsigned bits) {
    return __builtin_popcountll(bits);
}
// 1 if an odd number of bits are 1.
#define __builtin_parity(bits) (__builtin_popcount(bits) & 1)
// The place of the lowest 1 bit, counting from 1, or 0 if there is none.
int __builtin_ffs(int bits) {
    return bits ? __builtin_ctz(bits) + 1 : 0;
}
// A hint to the processor, which changes nothing here.
#define __builtin_prefetch(address, ...) ((void)(address))
// FP in this call or, past level 0, in one of its callers.
void *__builtin_frame_address(unsigned level);
// Where this call or, past level 0, one of its callers will return to.
void *__builtin_return_address(unsigned level);
// Stores the result, wrapped if need be, and gives whether it had to be.
#define __builtin_add_overflow(a, b, result) __store_exact((__int128)(a) + (b), result)
#define __builtin_sub_overflow(a, b, result) __store_exact((__int128)(a) - (b), result)
#define __builtin_mul_overflow(a, b, result) __store_exact(__saturated_product(a, b), result)
#define __store_exact(exact, result) ({ __int128 __exact = exact; (_Bool)((*(result) = __exact) != __exact); })
// The product of two 64-bit integers, or a number past any such integer that has its low bits.
__int128 __saturated_product(__int128 a, __int128 b) {
    unsigned __int128 product = (unsigned __int128)a * b;
    return a > 0 && b > 0 ? product << 1 >> 1 | product >> 127 << 126 : product;
}
// How many bits below the lowest 1 are 0.
int __builtin_ctzll(unsigned long long bits) {
    if (!bits) __warn_of_no_bits();
    return __builtin_popcountll((bits & -bits) - 1);
}
int __builtin_ctzl(unsigned long bits) {
    return __builtin_ctzll(bits);
}
int __builtin_ctz(unsigned bits) {
    return __builtin_ctzll(bits);
}
// How many bits above the highest 1 are 0.
int __builtin_clzll(unsigned long long bits) {
    int count = 64;
    if (!bits) __warn_of_no_bits();
    for (; bits; bits >>= 1) count--;
    return count;
}
int __builtin_clzl(unsigned long bits) {
    return __builtin_clzll(bits) - (64 - 8 * sizeof bits);
}
int __builtin_clz(unsigned bits) {
    return __builtin_clzll(bits) - (64 - 8 * sizeof bits);
}
void __warn_of_no_bits(void);
// The same bytes in the opposite order.
uint16_t __builtin_bswap16(uint16_t bytes) {
    return bytes << 8 | bytes >> 8;
}
uint32_t __builtin_bswap32(uint32_t bytes) {
    return (uint32_t)__builtin_bswap16(bytes) << 16 | __builtin_bswap16(bytes >> 16);
}
uint64_t __builtin_bswap64(uint64_t bytes) {
    return (uint64_t)__builtin_bswap32(bytes) << 32 | __builtin_bswap32(bytes >> 32);
}
// A program here has one thread, so plain operators do the same.
#unsupported __sync_synchronize __sync_fetch_and_add __sync_fetch_and_sub __sync_add_and_fetch
#unsupported __sync_sub_and_fetch __sync_bool_compare_and_swap __sync_val_compare_and_swap
#unsupported __sync_lock_test_and_set __sync_lock_release
