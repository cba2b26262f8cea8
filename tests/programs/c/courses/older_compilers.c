// What only Visual Studio or Turbo C has.
#include <alloc.h>
#include <conio.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <values.h>
#include <windows.h>

enum { BLUE = 40 };

int main(void) {
    printf("%I64d %I64u %Iu\n", 1i64 << 40, -1ui64, sizeof 7i32);
    // expect: 1099511627776 18446744073709551615 4
    textcolor(RED + BLINK);
    randomize();
    printf("%d %d %d %d\n", YELLOW, BLUE, random(1), MAXINT); // expect: 14 40 0 2147483647
    system("@echo off");
    system("cls & ECHO Hello,  world"); // expect: Hello, world
    char text[12];
    char far *screen = (char far *)text, near = 1;
    strcpy(screen, "far");
    printf("%s %d\n", text, near); // expect: far 1
    byte last = 255;
    _ltoa_s(last, text, sizeof text, 16);
    printf("%d %d\n", _memicmp(text, "FF", 2), lstrlen(text)); // expect: 0 2
    FILE *file = tmpfile();
    fputs("four", file);
    long float size = _filelength(_fileno(file));
    printf("%g\n", _hypot(3, size)); // expect: 5
    fclose(file);
}
