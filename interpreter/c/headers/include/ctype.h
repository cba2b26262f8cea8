// Nonzero for a letter or a digit.
int isalnum(int c);
// Nonzero for a letter.
int isalpha(int c);
// Nonzero for a code from 0 to 127.
int isascii(int c);
// Nonzero for a space or a tab.
int isblank(int c);
// Nonzero for a control character.
int iscntrl(int c);
// Nonzero for a decimal digit.
int isdigit(int c);
// Nonzero for a visible character.
int isgraph(int c);
// Nonzero for a lower-case letter.
int islower(int c);
// Nonzero for a visible character or a space.
int isprint(int c);
// Nonzero for a visible character that is neither a letter nor a digit.
int ispunct(int c);
// Nonzero for a space, a tab or a line break.
int isspace(int c);
// Nonzero for an upper-case letter.
int isupper(int c);
// Nonzero for a hexadecimal digit.
int isxdigit(int c);
// The lower-case form of a letter. Anything else is unchanged.
int tolower(int c);
#alias _tolower
// The upper-case form of a letter. Anything else is unchanged.
int toupper(int c);
#alias _toupper
// The low seven bits.
int toascii(int c) {
    return c & 0x7f;
}
