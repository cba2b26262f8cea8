// %%
fopen("marks.txt", "r"); // error: Unsupported: `fopen`
// %%
system("pause"); // error: Unsupported: `system`
// %%
int n;
scanf_s("%d", &n); // error: Unsupported: Microsoft
// %%
#include <conio.h> // error: Unsupported: conio.h
// %%
#include <stdoi.h> // error: Unsupported: <stdio.h>
