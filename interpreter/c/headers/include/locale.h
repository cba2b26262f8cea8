#also NULL
// A part of the locale.
#define LC_CTYPE 0
#define LC_NUMERIC 1
#define LC_TIME 2
#define LC_COLLATE 3
#define LC_MONETARY 4
#define LC_MESSAGES 5
#define LC_ALL 6
// Chooses a locale. Only "C" exists, so any other name gives NULL.
char *setlocale(int part, const char *name) {
    (void)part;
    return !name || !*name || !strcmp(name, "C") || !strcmp(name, "POSIX") ? "C" : NULL;
}
