#also stdlib.h string.h ctype.h stdarg.h tchar.h
#lends limits.h rpcndr.h
// Windows' name for a type.
typedef unsigned char BYTE;
typedef unsigned char UCHAR;
typedef unsigned short WORD;
typedef unsigned short USHORT;
typedef unsigned DWORD;
typedef unsigned UINT;
typedef unsigned ULONG;
typedef unsigned long long ULONGLONG;
typedef unsigned long long UINT64;
typedef char CHAR;
typedef short SHORT;
typedef int INT;
typedef int LONG;
typedef int BOOL;
typedef long long LONGLONG;
typedef long long INT64;
typedef void VOID;
typedef void *LPVOID;
typedef void *HANDLE;
typedef char *LPSTR;
typedef const char *LPCSTR;
typedef const char *LPCTSTR;
typedef wchar_t WCHAR;
typedef size_t SIZE_T;
typedef void *PVOID;
typedef void *HWND;
typedef DWORD *LPDWORD;
typedef unsigned char BOOLEAN;
typedef unsigned char UINT8;
typedef unsigned short UINT16;
typedef unsigned UINT32;
typedef signed char INT8;
typedef short INT16;
typedef int INT32;
typedef char *LPTSTR;
typedef const wchar_t *LPCWSTR;
// A value of BOOL.
#define FALSE 0
#define TRUE 1
// The longest path on Windows.
#define MAX_PATH 260
// Text as Windows' functions take it.
#define TEXT(text) text
// Sets size bytes to zero.
#define ZeroMemory(to, size) memset(to, 0, size)
// Windows' name for a function of C's.
#define CopyMemory(to, from, size) memcpy(to, from, size)
#define MoveMemory(to, from, size) memmove(to, from, size)
#define FillMemory(to, size, byte) memset(to, byte, size)
#define wsprintf(...) sprintf(__VA_ARGS__)
#define lstrlen(text) ((int)strlen(text))
#define lstrcpy(to, from) strcpy(to, from)
#define lstrcat(to, from) strcat(to, from)
#define lstrcmp(a, b) strcmp(a, b)
// Waits for a number of milliseconds.
void Sleep(DWORD milliseconds) {
    __wait(milliseconds / 1e3);
}
#alias _sleep delay
#called delay
// A count of milliseconds.
DWORD GetTickCount(void) {
    return __nanoseconds_run() / 1000000;
}
#alias timeGetTime
ULONGLONG GetTickCount64(void) {
    return __nanoseconds_run() / 1000000;
}
// A count of 64 bits, whole or in halves.
typedef union { struct { DWORD LowPart; LONG HighPart; }; LONGLONG QuadPart; } LARGE_INTEGER;
// Stores a count of time.
BOOL QueryPerformanceCounter(LARGE_INTEGER *out) {
    out->QuadPart = __nanoseconds_run() / 100;
    return 1;
}
// Stores how far that counts in a second.
BOOL QueryPerformanceFrequency(LARGE_INTEGER *out) {
    out->QuadPart = 10000000;
    return 1;
}
// A date and a time of day.
typedef struct { WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds; } SYSTEMTIME;
// Stores the date now. The time zone is UTC.
void GetLocalTime(SYSTEMTIME *out) {
    long long now = __nanoseconds() / 1000000;
    struct tm date;
    gmtime_r(&(time_t){now / 1000}, &date);
    *out = (SYSTEMTIME){date.tm_year + 1900, date.tm_mon + 1, date.tm_wday, date.tm_mday,
                        date.tm_hour, date.tm_min, date.tm_sec, now % 1000};
}
#alias GetSystemTime
// A place on the console, or in a window.
typedef struct { SHORT X, Y; } COORD;
typedef struct { LONG x, y; } POINT;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
// The look of the console's cursor.
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
// The size of the console, and where its cursor is.
typedef struct {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;
// What GetStdHandle is asked for.
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define STD_ERROR_HANDLE ((DWORD)-12)
// What stands for no handle.
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
// A time that never ends.
#define INFINITE 0xffffffff
// A part of a colour.
#define FOREGROUND_BLUE 0x1
#define FOREGROUND_GREEN 0x2
#define FOREGROUND_RED 0x4
#define FOREGROUND_INTENSITY 0x8
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80
// A part of the console's mode.
#define ENABLE_PROCESSED_OUTPUT 0x1
#define ENABLE_LINE_INPUT 0x2
#define ENABLE_ECHO_INPUT 0x4
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 0x4
#define ENABLE_QUICK_EDIT_MODE 0x40
// The code page of UTF-8.
#define CP_UTF8 65001
// The number of a key.
#define VK_LBUTTON 0x01
#define VK_BACK 0x08
#define VK_TAB 0x09
#define VK_RETURN 0x0d
#define VK_SHIFT 0x10
#define VK_CONTROL 0x11
#define VK_ESCAPE 0x1b
#define VK_SPACE 0x20
#define VK_LEFT 0x25
#define VK_UP 0x26
#define VK_RIGHT 0x27
#define VK_DOWN 0x28
// An option of PlaySound, or of MessageBox.
#define SND_ASYNC 0x1
#define SND_NODEFAULT 0x2
#define SND_LOOP 0x8
#define SND_FILENAME 0x20000
#define MB_OK 0
// What stands for a standard stream in the console's functions.
HANDLE GetStdHandle(DWORD which) {
    return which == STD_INPUT_HANDLE ? stdin : which == STD_OUTPUT_HANDLE ? stdout : stderr;
}
// Stores the look of a usual cursor.
BOOL GetConsoleCursorInfo(HANDLE console, CONSOLE_CURSOR_INFO *out) {
    *out = (CONSOLE_CURSOR_INFO){25, 1};
    return 1;
}
// Stores the size of a usual console, with its cursor at the start.
BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *out) {
    *out = (CONSOLE_SCREEN_BUFFER_INFO){{120, 30}, {0, 0}, 7, {0, 0, 119, 29}, {120, 30}};
    return 1;
}
// Stores the mode of a usual console.
BOOL GetConsoleMode(HANDLE console, DWORD *mode) {
    *mode = 7;
    return 1;
}
// Does nothing, because output here has no cursor, colour, title, code page or sound.
BOOL SetConsoleMode(HANDLE console, DWORD mode) {
    return 1;
}
BOOL SetConsoleCursorPosition(HANDLE console, COORD place) {
    return 1;
}
BOOL SetConsoleCursorInfo(HANDLE console, const CONSOLE_CURSOR_INFO *look) {
    return 1;
}
BOOL SetConsoleTextAttribute(HANDLE console, WORD colour) {
    return 1;
}
BOOL SetConsoleTitle(const void *title) {
    return 1;
}
#alias SetConsoleTitleA
BOOL SetConsoleOutputCP(UINT page) {
    return 1;
}
#alias SetConsoleCP
BOOL SetConsoleScreenBufferSize(HANDLE console, COORD size) {
    return 1;
}
BOOL SetConsoleWindowInfo(HANDLE console, BOOL is_absolute, const SMALL_RECT *window) {
    return 1;
}
BOOL FillConsoleOutputCharacter(HANDLE console, int what, DWORD count, COORD start, DWORD *filled) {
    *filled = count;
    return 1;
}
#alias FillConsoleOutputCharacterA FillConsoleOutputAttribute
BOOL PlaySound(const void *sound, void *module, DWORD options) {
    return 1;
}
#alias PlaySoundA
BOOL Beep(DWORD pitch, DWORD milliseconds) {
    return 1;
}
// A program here has no window, keyboard or threads of its own. getch reads one key.
#unsupported GetAsyncKeyState GetKeyState MessageBox MessageBoxA *GetConsoleWindow *CreateThread
#unsupported WaitForSingleObject CloseHandle _beginthread _beginthreadex GetCursorPos GetLastError
#unsupported *CreateConsoleScreenBuffer SetConsoleActiveScreenBuffer
#unsupported WriteFile WriteConsole ReadConsoleInput ShowWindow MoveWindow mciSendString
