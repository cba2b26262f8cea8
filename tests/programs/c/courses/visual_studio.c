#define _CRT_SECURE_NO_WARNINGS
#pragma warning(disable : 4996)
#pragma comment(lib, "winmm.lib")
#include <Stdio.h>
#include <stdlib.h>
#include <Windows.h>
#include "conio.h"
#include <sys\stat.h>
#include <process.h>

int calls;
int next(void) { return ++calls; }
int min(int a, int b) { return -1; }

void main() {
    int n;
    char name[8];
    system("cls");
    // input: 7 Kim
    scanf_s("%d %s", &n, name, (unsigned)sizeof name);
    Sleep(1);
    printf("%d %s\n", n, name); // expect: 7 Kim
    int larger = max(next(), 0);
    printf("%d %d %g %u %d\n", larger, __min(-2, 'a'), max(1, 2.5f), max(-1, 2u), min(1, 2)); // expect: 1 -2 2.5 4294967295 -1
    printf("%d %zu %.1Lf\n", INT_MAX, sizeof max(1, 2), max(1.5L, 1)); // expect: 2147483647 4 1.5
    BOOL is_done = TRUE;
    if (!is_done) GetAsyncKeyState(VK_UP);
    _getch();
}
