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
#define __builtin_parityl(bits) (__builtin_popcountl(bits) & 1)
#define __builtin_parityll(bits) (__builtin_popcountll(bits) & 1)
// The place of the lowest 1 bit, counting from 1, or 0 if there is none.
int __builtin_ffs(int bits) {
    return bits ? __builtin_ctz(bits) + 1 : 0;
}
int __builtin_ffsll(long long bits) {
    return bits ? __builtin_ctzll(bits) + 1 : 0;
}
#define __builtin_ffsl(bits) __builtin_ffsll((long)(bits))
// How many bits below the sign bit are the same as it.
int __builtin_clrsbll(long long bits) {
    return __builtin_clzll((unsigned long long)(bits ^ bits >> 63) << 1 | 1);
}
#define __builtin_clrsbl(bits) (__builtin_clrsbll((long)(bits)) + 8 * __SIZEOF_LONG__ - 64)
#define __builtin_clrsb(bits) (__builtin_clrsbll((int)(bits)) - 32)
// A hint to gcc or the processor, which changes nothing here.
#define __builtin_expect_with_probability(value, likely, chance) __builtin_expect(value, likely)
#define __builtin_assume_aligned(address, ...) ((void *)(address))
#define __builtin_prefetch(address, ...) ((void)(address))
// FP in this call or, past level 0, in one of its callers.
void *__builtin_frame_address(unsigned level);
// Where this call or, past level 0, one of its callers will return to.
void *__builtin_return_address(unsigned level);
// Stores the result, wrapped if need be, and gives whether it had to be.
#define __builtin_add_overflow(a, b, result) __store_exact((__int128)(a) + (b), result)
#define __builtin_sub_overflow(a, b, result) __store_exact((__int128)(a) - (b), result)
#define __builtin_mul_overflow(a, b, result) __store_exact(__saturated_product(a, b), result)
#define __builtin_sadd_overflow(a, b, result) __typed_overflow(add, a, b, result)
#define __builtin_saddl_overflow(a, b, result) __typed_overflow(add, a, b, result)
#define __builtin_saddll_overflow(a, b, result) __typed_overflow(add, a, b, result)
#define __builtin_uadd_overflow(a, b, result) __typed_overflow(add, a, b, result)
#define __builtin_uaddl_overflow(a, b, result) __typed_overflow(add, a, b, result)
#define __builtin_uaddll_overflow(a, b, result) __typed_overflow(add, a, b, result)
#define __builtin_ssub_overflow(a, b, result) __typed_overflow(sub, a, b, result)
#define __builtin_ssubl_overflow(a, b, result) __typed_overflow(sub, a, b, result)
#define __builtin_ssubll_overflow(a, b, result) __typed_overflow(sub, a, b, result)
#define __builtin_usub_overflow(a, b, result) __typed_overflow(sub, a, b, result)
#define __builtin_usubl_overflow(a, b, result) __typed_overflow(sub, a, b, result)
#define __builtin_usubll_overflow(a, b, result) __typed_overflow(sub, a, b, result)
#define __builtin_smul_overflow(a, b, result) __typed_overflow(mul, a, b, result)
#define __builtin_smull_overflow(a, b, result) __typed_overflow(mul, a, b, result)
#define __builtin_smulll_overflow(a, b, result) __typed_overflow(mul, a, b, result)
#define __builtin_umul_overflow(a, b, result) __typed_overflow(mul, a, b, result)
#define __builtin_umull_overflow(a, b, result) __typed_overflow(mul, a, b, result)
#define __builtin_umulll_overflow(a, b, result) __typed_overflow(mul, a, b, result)
#define __builtin_add_overflow_p(a, b, like) __builtin_add_overflow(a, b, &(typeof(like)){0})
#define __builtin_sub_overflow_p(a, b, like) __builtin_sub_overflow(a, b, &(typeof(like)){0})
#define __builtin_mul_overflow_p(a, b, like) __builtin_mul_overflow(a, b, &(typeof(like)){0})
#define __typed_overflow(operation, a, b, result) __builtin_##operation##_overflow((typeof(*(result)))(a), (typeof(*(result)))(b), result)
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
unsigned __int128 __builtin_bswap128(unsigned __int128 bytes) {
    return (unsigned __int128)__builtin_bswap64(bytes) << 64 | __builtin_bswap64(bytes >> 64);
}
// A floating number that no digits spell.
#define __builtin_inf() ((double)__INFINITY__)
#define __builtin_inff() __INFINITY__
#define __builtin_infl() ((long double)__INFINITY__)
#define __builtin_huge_val() __builtin_inf()
#define __builtin_huge_valf() __builtin_inff()
#define __builtin_huge_vall() __builtin_infl()
#define __builtin_nanf(tag) __NAN__
// gcc's own name for a test or function of math.h.
#define __builtin_isinf_sign(x) __builtin_isinf(x)
#define __builtin_isnormal(x) (__classify(x) == 4)
#define __builtin_fpclassify(nan, infinite, normal, subnormal, zero, x) ((int[]){nan, infinite, zero, subnormal, normal}[__classify(x)])
#define __builtin_isgreater(x, y) ((x) > (y))
#define __builtin_isless(x, y) ((x) < (y))
#define __builtin_powi(x, n) __builtin_pow((double)(x), (int)(n))
// Where it is written.
#define __builtin_LINE() __LINE__
#define __builtin_FILE() __FILE__
#define __builtin_FUNCTION() __func__
// They keep their place in any five words.
#define __builtin_setjmp(place) __builtin_setjmp((void *)(place))
#define __builtin_longjmp(place, value) __builtin_longjmp((void *)(place), value)
