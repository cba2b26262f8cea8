// Each run of `main` finds the library as the first did.
// %%
char *first_break;
int descriptor, seen;
void use_the_library(void) {
    char *words[] = {"tool", "-ab", NULL};
    descriptor = open("/dev/null", O_RDONLY);
    seen = getopt(2, words, "ab");
    sbrk(64);
    printf("%d %d %d %d\n", descriptor, errno, (int)((uintptr_t)sbrk(0) % 4096), (int)lrand48());
    errno = 5;
    freopen("out.txt", "w", stdout);
    fclose(stdin);
}
// %%
int main(void) { use_the_library(); } // expect: 3 0 64 0
// %%
puts("The standard streams are back."); // expect: The standard streams are back.
// %%
int main(void) { use_the_library(); printf("unseen"); } // expect: 3 0 64 0
// %%
seen // value: 97
// %%
// What an earlier cell's variable points to outlasts the run.
int main(void) { first_break = sbrk(8); *first_break = 7; }
// %%
int main(void) { printf("%d %d\n", *first_break, sbrk(0) == first_break + 8); } // expect: 7 1
