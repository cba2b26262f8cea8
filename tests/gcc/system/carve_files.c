// Cuts a binary file into pieces wherever a block starts with a large byte.
#include <stdint.h>
#include <stdio.h>

int main(void) {
    FILE *card = fopen("picture.bmp", "r"), *piece = NULL;
    uint8_t block[64];
    int pieces = 0;
    for (size_t got; (got = fread(block, 1, sizeof block, card)) > 0;) {
        if (block[0] >= 0xa0) {
            char name[16];
            if (piece) fclose(piece);
            sprintf(name, "%03i.bin", pieces++);
            piece = fopen(name, "w");
        }
        if (piece) fwrite(block, 1, got, piece);
    }
    printf("%d pieces\n", pieces);
    fclose(piece);
    fclose(card);
}
