// %%
fork(); // error: Unsupported: `fork`
// %%
system("ls"); // error: Unsupported: `ls`
// %%
system("cls && ls"); // error: Unsupported: cannot start other programs
// %%
#include <ncurses.h> // error: Unsupported: ncurses.h
// %%
#include <stdoi.h> // error: Unsupported: <stdio.h>
// %%
int spawn(int really) { return really ? fork() : 7; }
spawn(0) // value: 7
// %%
int (*start)() = vfork;
start(); // error: Unsupported: `vfork`
// %%
// These names are too likely to be a slip to be there unasked.
if (err) puts("?"); // error: NameError: #include <err.h>
// %%
max = 3; // error: NameError: `max` is not declared
// %%
// A function of the program's own takes the library's place, even from a later cell.
int getch(void), kill(int who);
int both(void) { return getch() + kill(1); }
// %%
int getch(void) { return 40; }
int kill(int who) { return 2; }
both() // value: 42
// %%
printf("%m"); // error: Unsupported: `strerror(errno)`
// warning: `%m` is not supported
