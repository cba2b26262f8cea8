// Counts and reverses the characters of UTF-8 text.
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

int main(void) {
    setlocale(LC_ALL, "C.UTF-8");
    const char *text = "a한é😀z";
    wchar_t wide[8], copy[8];
    char bytes[32];
    size_t count = mbstowcs(wide, text, 8);
    int printed = wprintf(L"%ls: %zu of %zu, %s\n", wide, count, mbstowcs(NULL, text, 0), "narrow");
    wprintf(L"%d\n", printed);
    for (size_t i = count; i-- > 0;) putwchar(wide[i]);
    fputws(L"\n", stdout);
    for (const char *at = text; *at; at += mblen(at, MB_CUR_MAX)) wprintf(L"%d ", mblen(at, 4));
    fwprintf(stdout, L"%d %d %d\n", mblen("\xff", 1), mblen("", 1), (int)mbstowcs(copy, "a\x80", 8));
    wcsncpy(copy, wcsstr(wide, L"é"), 8);
    wprintf(L"%ls %d\n", copy, wcsstr(wide, L"za") == NULL);
    wprintf(L"%zu %zu\n", wcstombs(NULL, wide, 0), wcstombs(bytes, wide, 5));
    wcstombs(bytes, wide, sizeof bytes);
    wprintf(L"%s %d\n", bytes, wctomb((char[4]){0}, L'한'));
}
