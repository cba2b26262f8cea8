// %%
FILE *first = fopen("a.txt", "w");
fclose(first);
FILE *second = fopen("a.txt", "w+");
first == second // value: 1
// %%
fputs("text", first); // error: UseAfterFree: has been closed
// %%
fclose(first); // error: UseAfterFree: closed here
// %%
free(second); // error: InvalidFree: only `fclose`
// %%
fgetc(fopen("absent.txt", "r")); // error: NullPointer: `fopen` gives `NULL`
// %%
fclose((FILE *)"a.txt"); // error: TypeError: not a stream
// %%
void save(void) { int never[4]; fwrite(never, sizeof never, 1, second); } // error: Uninitialized
save();
// %%
void print(void) { char partly[4]; partly[0] = 'a'; fwrite(partly, 1, 4, stdout); } // error: Uninitialized
print();
// %%
fputs("0123456789", second);
rewind(second);
char small[4];
fread(small, 1, 10, second); // error: OutOfBounds
// %%
fseek(second, 70000000, SEEK_SET);
fputc('x', second) == EOF && errno == EFBIG && ferror(second) // value: 1
// warning: A file can hold 64 MiB
// %%
fopen("../a.txt", "w") == NULL && errno == EACCES // value: 1
// warning: only under the working directory
// %%
FILE *drive = fopen("C:\\Temp\\a.txt", "w");
fclose(drive) == 0 && access("C:/Temp/a.txt", R_OK) == 0 // value: 1
// %%
char name[] = "/tmp/oneXXXXXX";
close(mkstemp(name)) == 0 && unlink(name) == 0 && access(tmpnam(NULL), F_OK) == -1 // value: 1
// %%
// reset
FILE *kept = fopen("a.txt", "w");
int opened = 0;
while (fopen("a.txt", "r")) opened++; // warning: At most 1,024 files can be open
opened // value: 1020
// warning: 1,020 streams were opened and never closed
// %%
fcloseall() // value: 1021
// %%
fclose(stdout);
printf("gone\n"); // error: UseAfterFree: `stdout`, which has been closed
// %%
freopen("/dev/stdout", "w", stdout);
puts("back"); // expect: back
