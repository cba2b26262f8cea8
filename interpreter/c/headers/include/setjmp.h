// A place that longjmp can go back to.
typedef struct { void *frame, *place; long unused[sizeof(long) == 8 ? 23 : 37]; } jmp_buf[1];
typedef jmp_buf sigjmp_buf;
// Marks a place in the calling function. Gives 0, and later whatever longjmp passes.
int setjmp(jmp_buf place);
#alias _setjmp
#define sigsetjmp(place, saves_signals) setjmp(place)
// Pops frames until setjmp gives this value, or 1 for 0. Its function must not have returned.
void longjmp(jmp_buf place, int value) {
    __unwind(place, value ? value : 1);
}
#alias _longjmp siglongjmp
void __unwind(jmp_buf place, int value);
