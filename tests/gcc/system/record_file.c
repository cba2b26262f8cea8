// Records with padding and partly filled names, updated in place.
#include <stdio.h>
#include <string.h>

struct account {
    char name[13];
    double balance;
    short branch;
};

int main(void) {
    const char *names[] = {"Ada", "Brahmagupta", "Chen", "Dara"};
    FILE *file = tmpfile();
    for (int i = 0; i < 4; i++) {
        struct account new;
        strcpy(new.name, names[i]);
        new.balance = 100.5 * i, new.branch = i % 2;
        fwrite(&new, sizeof new, 1, file);
    }
    struct account one;
    fseek(file, -2 * (long)sizeof one, SEEK_END);
    fpos_t place;
    fgetpos(file, &place);
    fread(&one, sizeof one, 1, file);
    one.balance -= 1000;
    fsetpos(file, &place);
    fwrite(&one, sizeof one, 1, file);
    rewind(file);
    while (fread(&one, sizeof one, 1, file) == 1)
        printf("%-12s %8.2f %d, up to %ld\n", one.name, one.balance, one.branch, ftell(file));
    fclose(file);
}
