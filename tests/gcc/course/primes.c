#include <math.h>
#include <stdint.h>
#include <stdio.h>

#define LIMIT 5000
#define BIT(n) (1u << ((n) & 7))

uint8_t composite[LIMIT / 8 + 1];

int gcd(a, b)
int a, b;
{
    return b ? gcd(b, a % b) : a;
}

int64_t power(int64_t base, unsigned exponent, int64_t modulus) {
    int64_t result = 1;
    for (; exponent; exponent >>= 1, base = base * base % modulus)
        if (exponent & 1) result = result * base % modulus;
    return result;
}

int main(void) {
    register int n, count = 0;
    for (n = 2; n <= sqrt(LIMIT); n++)
        for (int k = n * n; k <= LIMIT; k += n) composite[k >> 3] |= BIT(k);
    for (n = 2; n <= LIMIT; n++) {
        if (!(composite[n >> 3] & BIT(n))) count++;
        else if (power(2, n - 1, n) == 1) printf("%d fools Fermat (gcd with 1155: %d)\n", n, gcd(n, 1155));
    }
    printf("%d primes, about %d expected\n", count, (int)round(LIMIT / log(LIMIT)));
}
