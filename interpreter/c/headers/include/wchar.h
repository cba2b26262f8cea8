#also wchar_t size_t NULL FILE WCHAR_MIN WCHAR_MAX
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
// As strncpy, for wide strings.
wchar_t *wcsncpy(wchar_t *to, const wchar_t *from, size_t size) {
    for (size_t i = 0; i < size; i++) to[i] = *from ? *from++ : 0;
    return to;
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
// The first place where a wide string has a part, or NULL.
wchar_t *wcsstr(const wchar_t *text, const wchar_t *part) {
    for (size_t length = wcslen(part); wcsncmp(text, part, length); text++)
        if (!*text) return NULL;
    return (wchar_t *)text;
}
// As the function without the w, with a wide format. A wide string takes %ls, and a width counts bytes.
int wprintf(const wchar_t *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return __print_wide(stdout, format, arguments);
}
int fwprintf(FILE *stream, const wchar_t *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return __print_wide(stream, format, arguments);
}
int __print_wide(FILE *stream, const wchar_t *format, va_list arguments) {
    char *narrow, *text;
    if (asprintf(&narrow, "%ls", format) < 0) return -1;
    int count = vasprintf(&text, narrow, arguments);
    free(narrow);
    if (count < 0) return -1;
    count = fputs(text, stream) < 0 ? -1 : (int)mbstowcs(NULL, text, 0);
    free(text);
    return count;
}
// Prints a wide character, or a wide string, as UTF-8.
wint_t putwchar(wchar_t c) {
    return fputwc(c, stdout);
}
wint_t fputwc(wchar_t c, FILE *stream) {
    return fprintf(stream, "%lc", c) < 0 ? WEOF : c;
}
#alias putwc
int fputws(const wchar_t *text, FILE *stream) {
    return fprintf(stream, "%ls", text) < 0 ? EOF : 1;
}
// Only the printing of wide text is implemented. Read bytes, and use mbstowcs.
#unsupported swprintf wscanf fwscanf swscanf getwchar fgetwc *fgetws *wcstok wcstol
#unsupported iswalpha iswdigit iswalnum iswspace iswupper iswlower iswpunct towupper towlower
#unsupported *wcsdup *wcsncat *wcspbrk *wcsrchr *wmemchr *wmemcpy *wmemmove *wmemset wmemcmp wcsspn
#unsupported wcscspn wcsnlen wcscoll wcsftime .wcstod wcstoul btowc wctob mbrlen mbrtowc wcrtomb fwide
#unsupported getwc ungetwc vwprintf vfwprintf vswprintf
#unsupported iswblank iswcntrl iswgraph iswprint iswxdigit mbsinit mbsrtowcs wcsrtombs .wcstof .wcstold
#unsupported wcstoll wcstoull wcsxfrm wcscasecmp wcsncasecmp vwscanf vfwscanf vswscanf
