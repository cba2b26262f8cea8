#include <stdio.h>

enum opcode { PUSH, LOAD, STORE, ADD, MULTIPLY, MODULO, LESS, JUMP_IF, HALT };

struct machine {
    long stack[16], variables[4];
    int top, next;
};

static void push(struct machine *machine, long value) { machine->stack[machine->top++] = value; }
static long pop(struct machine *machine) { return machine->stack[--machine->top]; }

static long run(const int *code) {
    struct machine machine = {0};
    for (;;) {
        long right;
        switch (code[machine.next++]) {
        case PUSH: push(&machine, code[machine.next++]); break;
        case LOAD: push(&machine, machine.variables[code[machine.next++]]); break;
        case STORE: machine.variables[code[machine.next++]] = pop(&machine); break;
        case ADD: right = pop(&machine); push(&machine, pop(&machine) + right); break;
        case MULTIPLY: right = pop(&machine); push(&machine, pop(&machine) * right); break;
        case MODULO: right = pop(&machine); push(&machine, pop(&machine) % right); break;
        case LESS: right = pop(&machine); push(&machine, pop(&machine) < right); break;
        case JUMP_IF: machine.next = pop(&machine) ? code[machine.next] : machine.next + 1; break;
        default: return machine.variables[1];
        }
    }
}

int main(void) {
    static const int code[] = {
        LOAD, 1, PUSH, 31, MULTIPLY, LOAD, 0, ADD, PUSH, 1000003, MODULO, STORE, 1,
        LOAD, 0, PUSH, 1, ADD, STORE, 0, LOAD, 0, PUSH, 400000, LESS, JUMP_IF, 0, HALT,
    };
    printf("%ld\n", run(code));
    return 0;
}
