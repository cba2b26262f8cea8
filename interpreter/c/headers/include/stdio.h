#also size_t ssize_t NULL va_list
// A stream: stdin, stdout or stderr.
typedef struct __stream FILE;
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
// A kind of buffering, for setvbuf.
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2
// Where fseek counts from.
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
// Prints the format, with each % conversion replaced by an argument.
int printf(const char *format, ...);
// As printf, to a stream.
int fprintf(FILE *stream, const char *format, ...);
// As printf, into an array that must be large enough.
int sprintf(char *to, const char *format, ...);
// As printf, into at most size bytes. Gives the length that the whole text has.
int snprintf(char *to, size_t size, const char *format, ...);
// As printf, into a new block that the caller frees.
int asprintf(char **to, const char *format, ...);
// As the function without the v, with its arguments in a va_list.
int vprintf(const char *format, va_list arguments);
int vfprintf(FILE *stream, const char *format, va_list arguments);
int vsprintf(char *to, const char *format, va_list arguments);
int vsnprintf(char *to, size_t size, const char *format, va_list arguments);
int vscanf(const char *format, va_list arguments);
int vfscanf(FILE *stream, const char *format, va_list arguments);
int vsscanf(const char *text, const char *format, va_list arguments);
// Reads values into the places that its arguments point at. Gives how many it stored, or EOF.
int scanf(const char *format, ...);
// As scanf, from a stream.
int fscanf(FILE *stream, const char *format, ...);
// As scanf, from a string.
int sscanf(const char *text, const char *format, ...);
// Prints a character.
int putchar(int c);
int putc(int c, FILE *stream);
int fputc(int c, FILE *stream);
// Prints a string and a line break.
int puts(const char *text);
// Prints a string, adding no line break.
int fputs(const char *text, FILE *stream);
// Prints count items of size bytes each.
size_t fwrite(const void *from, size_t size, size_t count, FILE *stream);
// Prints a label and the meaning of errno to stderr.
void perror(const char *label) {
    if (label && *label) fprintf(stderr, "%s: ", label);
    fprintf(stderr, "%s\n", strerror(errno));
}
// Reads a character, or gives EOF.
int getchar(void);
int getc(FILE *stream);
int fgetc(FILE *stream);
// Puts a character back, to be read next.
int ungetc(int c, FILE *stream);
// Reads a line with its line break, or size - 1 characters of it. Gives NULL at the end.
char *fgets(char *to, int size, FILE *stream);
// Reads a line however long it is, so it can overrun any array. Use fgets.
char *gets(char *to);
// Reads a line into a block that it allocates or grows. Gives the length, or -1 at the end.
ssize_t getline(char **line, size_t *capacity, FILE *stream);
// As getline, up to another character than the line break.
ssize_t getdelim(char **line, size_t *capacity, int delimiter, FILE *stream);
// Reads up to count items of size bytes each, and gives how many it read.
size_t fread(void *to, size_t size, size_t count, FILE *stream);
// Nonzero once a read has run into the end of the input.
int feof(FILE *stream) {
    return __is_drained(stream) && __input_ended;
}
int __input_ended;
int __is_drained(FILE *stream);
// Makes feof false again.
void clearerr(FILE *stream) {
    if (stream == stdin) __input_ended = 0;
}
// Gives 0, because the standard streams never fail here.
int ferror(FILE *stream);
// Does nothing, because output is never held back here.
int fflush(FILE *stream);
int fclose(FILE *stream);
void setbuf(FILE *stream, char *buffer);
int setvbuf(FILE *stream, char *buffer, int kind, size_t size);
// A program here reaches no files. It can read stdin, and write stdout and stderr.
#unsupported fopen freopen fdopen tmpfile tmpnam remove rename fseek ftell rewind fgetpos fsetpos
// A program here cannot start other programs.
#unsupported popen pclose
// It belongs to Microsoft's C. Use the function whose name has no `_s`.
#unsupported scanf_s sscanf_s fscanf_s printf_s sprintf_s gets_s fopen_s
