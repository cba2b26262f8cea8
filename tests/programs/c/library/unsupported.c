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
