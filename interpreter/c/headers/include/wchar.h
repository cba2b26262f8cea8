#also wchar_t size_t NULL FILE
// A wide character, or WEOF.
typedef unsigned int wint_t;
// The wint_t that is no character.
#define WEOF 0xffffffffu
// The number of wide characters before the terminator.
size_t wcslen(const wchar_t *text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}
// Copies a wide string and its terminator into an array that must be large enough.
wchar_t *wcscpy(wchar_t *to, const wchar_t *from) {
    return memcpy(to, from, (wcslen(from) + 1) * sizeof *from);
}
// Appends a wide string to one whose array must be large enough.
wchar_t *wcscat(wchar_t *to, const wchar_t *from) {
    wcscpy(to + wcslen(to), from);
    return to;
}
// Compares at most limit wide characters. Gives -1, 0 or 1.
int wcsncmp(const wchar_t *a, const wchar_t *b, size_t limit) {
    for (size_t i = 0; i < limit && (a[i] || b[i]); i++)
        if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
    return 0;
}
// Compares two wide strings. Gives -1, 0 or 1.
int wcscmp(const wchar_t *a, const wchar_t *b) {
    return wcsncmp(a, b, -1);
}
// The first place where a wide string has a character, or NULL.
wchar_t *wcschr(const wchar_t *text, wchar_t c) {
    while (*text && *text != c) text++;
    return *text == c ? (wchar_t *)text : NULL;
}
// The streams here carry bytes. To print wide text, use printf with %ls or %lc.
#unsupported wprintf fwprintf swprintf wscanf putwchar getwchar fputws *fgetws
