// A function here ends only by returning, or by ending the program.
#unsupported jmp_buf setjmp longjmp
