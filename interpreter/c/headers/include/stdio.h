#also size_t ssize_t off_t NULL va_list errno_t rsize_t wchar_t
// A stream: stdin, stdout, stderr, or a block that fopen gives and fclose ends.
typedef struct _iobuf FILE;
struct _iobuf {
    char name[28], mode[4];
    long long position;
};
// A position in a stream.
typedef long long fpos_t;
// Standard input.
#define stdin ((FILE *)1)
// Standard output.
#define stdout ((FILE *)2)
// Standard error.
#define stderr ((FILE *)3)
// What reading gives at the end of the input.
#define EOF (-1)
// A usual size for a buffer.
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define L_tmpnam 20
// How many names tmpnam can give.
#define TMP_MAX 238328
// How many streams can surely be open at once.
#define FOPEN_MAX 16
// A kind of buffering, for setvbuf.
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2
// Where fseek counts from.
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
// Opens a file to read ("r"), write ("w") or append to ("a"), or gives NULL. A "+" adds the other.
FILE *fopen(const char *path, const char *mode) {
    return __open_path(path, mode);
}
void *__open_path(const char *path, const char *mode);
// As fopen, but it stores the stream and gives 0, or else the value of errno.
errno_t fopen_s(FILE **stream, const char *path, const char *mode) {
    *stream = __open_path(path, mode);
    return *stream ? 0 : errno;
}
// Leads a stream, such as stdin, to another file.
FILE *freopen(const char *path, const char *mode, FILE *stream);
errno_t freopen_s(FILE **out, const char *path, const char *mode, FILE *stream) {
    *out = freopen(path, mode, stream);
    return *out ? 0 : errno;
}
// A stream on a descriptor that is open.
FILE *fdopen(int descriptor, const char *mode) {
    return __open_descriptor(descriptor, mode);
}
void *__open_descriptor(int descriptor, const char *mode);
// A stream on a new file that has no name, and ends when it is closed.
FILE *tmpfile(void) {
    return __open_temporary();
}
void *__open_temporary(void);
// A name that no file has. Unless to is NULL, it is stored there.
char *tmpnam(char *to) {
    do sprintf(__temporary_name, "/tmp/file%06d", ++__temporary_names);
    while (__measure(__temporary_name) != -1);
    return to ? strcpy(to, __temporary_name) : __temporary_name;
}
char __temporary_name[20];
int __temporary_names;
// Closes a stream. Every pointer to it becomes unusable.
int fclose(FILE *stream);
// Closes all but the standard streams, and gives how many there were.
int fcloseall(void);
#alias _fcloseall
// The descriptor that a stream uses.
int fileno(FILE *stream);
#alias _fileno
// Removes a file or an empty folder. Gives 0, or -1 if it cannot.
int remove(const char *path);
// Gives a file another name.
int rename(const char *from, const char *to);
// Moves a stream to an offset from SEEK_SET, SEEK_CUR or SEEK_END. Gives 0, or -1 if it cannot.
int fseek(FILE *stream, long offset, int whence);
#alias fseeko _fseeki64
// How many bytes into its file a stream is.
long ftell(FILE *stream);
#alias ftello _ftelli64
// Moves a stream to its start. On typed input, it drops the rest of the line.
void rewind(FILE *stream);
// Drops the rest of the line that is being read from typed input.
int fpurge(FILE *stream);
#alias __fpurge
// Stores a stream's position.
int fgetpos(FILE *stream, fpos_t *position) {
    return (*position = ftell(stream)) < 0 ? -1 : 0;
}
// Moves a stream to a position that fgetpos stored.
int fsetpos(FILE *stream, const fpos_t *position) {
    return fseek(stream, *position, SEEK_SET);
}
// Prints the format, with each % conversion replaced by an argument.
int printf(const char *format, ...);
#alias printf_s cprintf _cprintf
// As printf, to a stream.
int fprintf(FILE *stream, const char *format, ...);
#alias fprintf_s
// As printf, to a descriptor.
int dprintf(int descriptor, const char *format, ...);
// As printf, into an array that must be large enough.
int sprintf(char *to, const char *format, ...);
// As printf, into at most size bytes. Gives the length that the whole text has.
int snprintf(char *to, size_t size, const char *format, ...);
#alias _snprintf
// As printf, into size bytes. Text that does not fit stops the program.
int sprintf_s(char *to, size_t size, const char *format, ...);
// As sprintf_s, but it cuts the text at count characters, or _TRUNCATE, and then gives -1.
int _snprintf_s(char *to, size_t size, size_t count, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (count != _TRUNCATE && count >= size) return vsprintf_s(to, size, format, arguments);
    size_t room = count == _TRUNCATE ? size : count + 1;
    int length = vsnprintf(to, room, format, arguments);
    return (size_t)length < room ? length : -1;
}
// As printf, into a new block that the caller frees.
int asprintf(char **to, const char *format, ...);
// As the function without the v, with its arguments in a va_list.
int vprintf(const char *format, va_list arguments);
#alias vprintf_s
int vfprintf(FILE *stream, const char *format, va_list arguments);
#alias vfprintf_s
int vdprintf(int descriptor, const char *format, va_list arguments);
int vsprintf(char *to, const char *format, va_list arguments);
int vsnprintf(char *to, size_t size, const char *format, va_list arguments);
#alias _vsnprintf
int vsprintf_s(char *to, size_t size, const char *format, va_list arguments);
int vasprintf(char **to, const char *format, va_list arguments);
int vscanf(const char *format, va_list arguments);
int vfscanf(FILE *stream, const char *format, va_list arguments);
int vsscanf(const char *text, const char *format, va_list arguments);
int vscanf_s(const char *format, va_list arguments);
int vfscanf_s(FILE *stream, const char *format, va_list arguments);
int vsscanf_s(const char *text, const char *format, va_list arguments);
// Reads values into the places that its arguments point at. Gives how many it stored, or EOF.
int scanf(const char *format, ...);
// As scanf, from a stream.
int fscanf(FILE *stream, const char *format, ...);
// As scanf, from a string.
int sscanf(const char *text, const char *format, ...);
// As the function without the _s, but the argument for each %s, %c and %[ is followed by its size.
int scanf_s(const char *format, ...);
int fscanf_s(FILE *stream, const char *format, ...);
int sscanf_s(const char *text, const char *format, ...);
// Prints a character.
int putchar(int c);
#alias putchar_unlocked fputchar _fputchar
int putc(int c, FILE *stream);
#alias putc_unlocked
int fputc(int c, FILE *stream);
// Prints a string and a line break.
int puts(const char *text);
// Prints a string, adding no line break.
int fputs(const char *text, FILE *stream);
// Writes count items of size bytes each, and gives how many it wrote.
size_t fwrite(const void *from, size_t size, size_t count, FILE *stream);
// Prints a label and the meaning of errno to stderr.
void perror(const char *label) {
    if (label && *label) fprintf(stderr, "%s: ", label);
    fprintf(stderr, "%s\n", strerror(errno));
}
// Reads a character, or gives EOF.
int getchar(void);
#alias getchar_unlocked
int getc(FILE *stream);
#alias getc_unlocked
int fgetc(FILE *stream);
// Puts a character back, to be read next.
int ungetc(int c, FILE *stream);
// Reads a line with its line break, or size - 1 characters of it. Gives NULL at the end.
char *fgets(char *to, int size, FILE *stream);
// Reads a line however long it is, so it can overrun any array. Use fgets.
char *gets(char *to);
// Reads a line without its line break. One that does not fit in size bytes stops the program.
char *gets_s(char *to, size_t size);
// Reads a line into a block that it allocates or grows. Gives the length, or -1 at the end.
ssize_t getline(char **line, size_t *capacity, FILE *stream);
// As getline, up to another character than the line break.
ssize_t getdelim(char **line, size_t *capacity, int delimiter, FILE *stream);
// Reads up to count items of size bytes each, and gives how many it read.
size_t fread(void *to, size_t size, size_t count, FILE *stream);
// As fread, into an array of room bytes.
size_t fread_s(void *to, size_t room, size_t size, size_t count, FILE *stream) {
    __require_fit(to, room, size * count);
    return fread(to, size, count, stream);
}
// Writes the bytes of an int.
int putw(int word, FILE *stream) {
    return fwrite(&word, sizeof word, 1, stream) == 1 ? 0 : EOF;
}
#alias _putw
// Reads the bytes of an int, or gives EOF.
int getw(FILE *stream) {
    int word;
    return fread(&word, sizeof word, 1, stream) == 1 ? word : EOF;
}
#alias _getw
// Nonzero once a read has run into the end of the file.
int feof(FILE *stream);
// Nonzero once a read or a write has failed.
int ferror(FILE *stream);
// Makes feof and ferror false again.
void clearerr(FILE *stream);
// Does nothing, because nothing is ever held back here.
int fflush(FILE *stream);
void setbuf(FILE *stream, char *buffer);
int setvbuf(FILE *stream, char *buffer, int kind, size_t size);
void setlinebuf(FILE *stream) {
    setbuf(stream, NULL);
}
int _flushall(void) {
    return 0;
}
#alias flushall
// A program here cannot start other programs.
#unsupported *popen pclose *_popen _pclose
// A stream here leads to a file. Use tmpfile, or snprintf and sscanf.
#unsupported *fmemopen *open_memstream
// It is not implemented.
#unsupported *tempnam *tmpnam_r *ctermid setbuffer renameat
// A program here has one thread, so its streams need no locks.
#unsupported flockfile funlockfile ftrylockfile fgetc_unlocked fputc_unlocked fread_unlocked
#unsupported fwrite_unlocked fflush_unlocked feof_unlocked ferror_unlocked
