// Results that are out of range set `errno`, and the processor's clock starts with the run.
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#define SETS_RANGE(call) (errno = 0, (void)(call), errno == ERANGE)

int main(void) {
    _Float32 large = 100;
    _Float64 low = -1000, real;
    long long whole;
    printf("%d\n", SETS_RANGE(expf(large))); // expect: 1
    printf("%d\n", SETS_RANGE(exp(low))); // expect: 1
    printf("%d\n", SETS_RANGE(exp(large))); // expect: 0
    printf("%d\n", SETS_RANGE(sscanf("99999999999999999999", "%lld", &whole))); // expect: 1
    printf("%d\n", SETS_RANGE(sscanf("1e999", "%lf", &real))); // expect: 1
    clockid_t processor = CLOCK_PROCESS_CPUTIME_ID;
    struct timespec used, now;
    clock_gettime(processor, &used);
    clock_gettime(CLOCK_REALTIME, &now);
    printf("%d\n", used.tv_sec < now.tv_sec - 1000000); // expect: 1
}
