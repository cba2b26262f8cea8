// %%
// input: 7
// input: ab
int n;
scanf("%d", &n);
int key = _getch();
printf("%c", key); printf(" %d ", _kbhit()); _getche(); printf(" %d\n", getch()); // expect: a 1 b 13
// %%
// input: 1
// input: 2
scanf("%d", &n);
getch();
scanf("%d", &n);
getchar();
n // value: 2
// %%
// input: 3 rest
// input: x
scanf("%d", &n);
fflush(stdin); // warning: leaves the rest of the line
rewind(stdin);
rewind(stdin);
printf("%c\n", getchar()); // expect: x
// %%
void __cdecl go_to(int x, int y) {
    COORD place = {x, y};
    SetConsoleCursorPosition(GetStdHandle(STD_OUTPUT_HANDLE), place);
}
LARGE_INTEGER frequency;
QueryPerformanceFrequency(&frequency);
go_to(1, 2);
system("cls"); system("PAUSE > NUL"); system("mode con cols=80 lines=25 | title Game"); system("clear");
Sleep(1);
printf("%zu %lld\n", sizeof(DWORD), frequency.QuadPart); // expect: 4 10000000
// %%
getenv("HOME") // value: NULL
