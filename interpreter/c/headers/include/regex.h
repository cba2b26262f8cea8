#also size_t
// A regular expression, and where a part of it matched.
typedef struct { size_t re_nsub; } regex_t;
typedef int regoff_t;
typedef struct { regoff_t rm_so, rm_eo; } regmatch_t;
// An option of regcomp or regexec, or the result for no match.
#define REG_EXTENDED 1
#define REG_ICASE 2
#define REG_NEWLINE 4
#define REG_NOSUB 8
#define REG_NOTBOL 1
#define REG_NOTEOL 2
#define REG_NOMATCH 1
// Regular expressions are not implemented. sscanf and strspn match simple patterns.
#unsupported regcomp regexec regerror regfree
