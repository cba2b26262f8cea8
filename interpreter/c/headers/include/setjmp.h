// A place that longjmp can go back to.
typedef struct { void *frame, *place; long unused[sizeof(long) == 8 ? 23 : 37]; } jmp_buf[1];
typedef jmp_buf sigjmp_buf;
// Marks a place in the calling function. Gives 0, and later whatever longjmp passes.
int setjmp(jmp_buf place);
#alias _setjmp
// As setjmp. If asked to, it also saves which signals are blocked.
#define sigsetjmp(place, saves_signals) setjmp(__save_signals(place, saves_signals))
void *__save_signals(sigjmp_buf place, int is_wanted) {
    place->unused[0] = is_wanted, place->unused[1] = (unsigned)__blocked_signals.bits;
    return place;
}
// Pops frames until setjmp gives this value, or 1 for 0. Its function must not have returned.
void longjmp(jmp_buf place, int value) {
    __unwind(place, value ? value : 1);
}
#alias _longjmp
void __unwind(jmp_buf place, int value);
// As longjmp, and it blocks just the signals that sigsetjmp saved.
void siglongjmp(sigjmp_buf place, int value) {
    if (__word_or_zero(place->unused)) __block_signals((unsigned)place->unused[1]);
    __unwind(place, value ? value : 1);
}
