#lends colours.h
// Reads a key, or gives EOF. Enter is '\r'.
int getch(void);
#alias _getch
// As getch, and prints the key.
int getche(void) {
    int key = getch();
    if (key != EOF) putchar(key);
    return key;
}
#alias _getche
// Puts a key back, to be read next.
int ungetch(int key) {
    return ungetc(key, stdin);
}
#alias _ungetch
// Nonzero if a key is there to be read. If none has been typed, it asks for some.
int kbhit(void);
#alias _kbhit
// Prints a character.
int putch(int c) {
    return putchar(c);
}
#alias _putch
// Prints a string, adding no line break.
int _cputs(const char *text) {
    return fputs(text, stdout) == EOF;
}
#alias cputs
// Does nothing, because output here has no screen, cursor or colour.
void clrscr(void) {
}
void gotoxy(int column, int row) {
}
void textcolor(int colour) {
}
#alias textbackground textattr _setcursortype
void clreol(void) {
}
#alias highvideo lowvideo normvideo delline insline
// Does nothing, because there is no loudspeaker.
void sound(unsigned pitch) {
}
void nosound(void) {
}
#called sound
// Output here has no screen or cursor.
#unsupported wherex wherey gettext puttext
