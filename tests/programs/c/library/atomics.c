#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>

int main(void) {
    volatile int lock = 0;
    int n = 1, old = __sync_fetch_and_add(&n, 2), new = __sync_nand_and_fetch(&n, 6);
    printf("%d %d\n", old, new); // expect: 1 -3
    old = __sync_bool_compare_and_swap(&lock, 1, 2), new = __sync_val_compare_and_swap(&lock, 0, 9);
    printf("%d %d %d\n", old, new, __sync_lock_test_and_set(&lock, 4)); // expect: 0 0 9
    __sync_lock_release(&lock), __sync_synchronize();

    int row[4] = {5, 6}, *place = row, most = INT_MAX;
    __atomic_fetch_add(&place, sizeof *row, __ATOMIC_RELAXED);
    printf("%d %d %d\n", lock, *place, __atomic_add_fetch(&most, 1, __ATOMIC_SEQ_CST)); // expect: 0 6 -2147483648

    atomic_long shared = 3;
    long expected = 2;
    int tries = 1;
    while (!atomic_compare_exchange_strong(&shared, &expected, expected * 10)) tries++;
    atomic_fetch_or_explicit(&shared, 1, memory_order_release);
    printf("%d %ld\n", tries, atomic_exchange(&shared, 0)); // expect: 2 31
    atomic_flag flag = ATOMIC_FLAG_INIT;
    old = atomic_flag_test_and_set(&flag), new = atomic_flag_test_and_set(&flag);
    atomic_flag_clear(&flag);
    printf("%d %d %d\n", old, new, atomic_flag_test_and_set(&flag)); // expect: 0 1 0
}
