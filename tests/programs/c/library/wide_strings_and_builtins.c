#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <uchar.h>
#include <wchar.h>

#define SIZE 1
#pragma push_macro("SIZE")
#undef SIZE
#define SIZE 2
int inner = SIZE;
#pragma pop_macro("SIZE")

int main(void) {
    printf("%d %d\n", inner, SIZE); // expect: 2 1

    wchar_t text[8];
    wcscat(wcscpy(text, L"é€"), L"ab");
    printf("%d %x %ls\n", (int)wcslen(text), text[1], wcschr(text, 'a')); // expect: 4 20ac ab
    printf("%d %d\n", wcscmp(L"ab", L"abc") < 0, wcsncmp(L"abx", L"aby", 2)); // expect: 1 0
    printf("%d %d\n", (int)sizeof(char16_t), (int)sizeof(u_int32_t)); // expect: 2 4

    if (__builtin_expect(inner != 2, 0)) __builtin_unreachable();
    printf("%d %d\n", __builtin_popcount(0xf1), __builtin_ctzll(1LL << 40)); // expect: 5 40
    printf("%d %d\n", __builtin_clz(1), __builtin_clzll(256)); // expect: 31 55
    printf("%llx\n", (unsigned long long)__builtin_bswap64(0x1122334455667788)); // expect: 8877665544332211
    __builtin_printf("%d\n", __builtin_abs(-3)); // expect: 3
}
