// Writing to a file after `fclose`.
#include <stdio.h>

int main(void) {
    FILE *log = tmpfile();
    fclose(log);
    fputs("done", log); // error: UseAfterFree
}
