#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void integer(const char *text, int base) {
    char *end;
    errno = 0;
    long long value = strtoll(text, &end, base);
    printf("%lld [%s] %d\n", value, end, errno);
}

void real(const char *text) {
    char *end;
    errno = 0;
    double value = strtod(text, &end);
    printf("%g [%s] %d\n", value, end, errno);
}

int main(void) {
    integer("  -12ab", 10); // expect: -12 [ab] 0
    integer("0x1Fg", 0); // expect: 31 [g] 0
    integer("0xg", 16); // expect: 0 [xg] 0
    integer("089", 0); // expect: 0 [89] 0
    integer("zz", 36); // expect: 1295 [] 0
    integer(" +", 10); // expect: 0 [ +] 0
    integer("-9223372036854775808", 10); // expect: -9223372036854775808 [] 0
    integer("9223372036854775808!", 10); // expect: 9223372036854775807 [!] 34
    real("1.5e3x"); // expect: 1500 [x] 0
    real("1e+"); // expect: 1 [e+] 0
    real("-.5."); // expect: -0.5 [.] 0
    real("0x1.8p1"); // expect: 3 [] 0
    real("INFINITE"); // expect: inf [INITE] 0
    real("."); // expect: 0 [.] 0
    real("1e999"); // expect: inf [] 34
    puts(strerror(errno)); // expect: Numerical result out of range
    printf("%d %d %g %llu\n", atoi(" 42 "), atoi("x"), atof("2.5f"), strtoull("-1", NULL, 10));
    // expect: 42 0 2.5 18446744073709551615
    // A pointer that has been an integer reads the same.
    printf("%d\n", atoi((char *)((uintptr_t)"x77" + 1))); // expect: 77
    printf("%d %lld %d %ld\n", abs(-3), llabs(-1LL << 40), div(-7, 2).quot, ldiv(-7, 2).rem);
    // expect: 3 1099511627776 -3 -1
}
