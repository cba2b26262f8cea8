// %%
fork(); // error: Unsupported: `fork`
// %%
system("ls"); // error: Unsupported: `ls`
// %%
system("cls && ls"); // error: Unsupported: cannot start other programs
// %%
system("echo kept > notes.txt"); // error: Unsupported: plain words
// %%
#include <studio.h> // error: Unsupported: <stdio.h>
// %%
#include <stdlib> // error: Unsupported: <stdlib.h>
// %%
#include "lsit.h" // error: NameError: cannot be included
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
// %% A header that is not included has nothing to suggest.
{ for (i = 0; i < 3; i++) {} } // error: NameError: must be declared above its use
// %% These headers stop a program only when it comes to use them.
#include <complex.h>
#include <regex.h>
#include <stdatomic.h>
#include <sys/shm.h>
#include <threads.h>
#include "stdafx.h"
atomic_int hits = 5;
int matches(const char *text) {
    regex_t pattern;
    regmatch_t where[1];
    return regcomp(&pattern, "a+", REG_EXTENDED) || regexec(&pattern, text, 1, where, 0);
}
int share(thrd_start_t work, key_t key) {
    thrd_t thread;
    atomic_fetch_add(&hits, shmget(key, 8, IPC_CREAT));
    qsort_r(NULL, 0, 1, NULL, NULL);
    return thrd_create(&thread, work, NULL) == thrd_success;
}
++hits // value: 6
// %%
matches("aa");
// error: Unsupported: `regcomp`
// %% A handler's flags may be left unset.
void noted(int number) { puts("noted"); }
{ struct sigaction action; action.sa_handler = noted; sigaction(SIGINT, &action, NULL); }
raise(SIGINT); // expect: noted
// %% A length that was never defined has nothing to do with the macro of its name.
int marks[MAX]; // error: NameError: Define it with `#define` first
// %% A variable that was never declared is not put down to a header, even where it is not reached.
#include <termios.h>
void report(void) { printf("%d", total); } // error: NameError: `total` is not declared
// %%
#include <ncurses.h> // warning: not one of the built-in headers
void draw(void) { wrefresh(stdscr); }
// %%
void clear_all(void) { for (i = 0; i < 3; i++) {} } // error: NameError: `i` is not declared
// %%
int last(void) { { int so_far = 1; } return so_far; } // error: NameError: `so_far` is not declared
