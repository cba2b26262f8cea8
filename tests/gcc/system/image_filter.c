// arguments: picture.bmp -b filtered.bmp -r
#include <getopt.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint16_t kind;
    uint32_t size, reserved, start, header_size;
    int32_t width, height;
    uint8_t rest[28];
} __attribute__((__packed__)) Header;

typedef struct { uint8_t blue, green, red; } Pixel;

static void blur(int height, int width, Pixel image[height][width]) {
    Pixel old[height][width];
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) old[y][x] = image[y][x];
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            double blue = 0, green = 0, red = 0, count = 0;
            for (int i = y - 1; i <= y + 1; i++)
                for (int j = x - 1; j <= x + 1; j++)
                    if (i >= 0 && i < height && j >= 0 && j < width)
                        blue += old[i][j].blue, green += old[i][j].green, red += old[i][j].red, count++;
            image[y][x] = (Pixel){round(blue / count), round(green / count), round(red / count)};
        }
}

static void reflect(int height, int width, Pixel image[height][width]) {
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width / 2; x++) {
            Pixel left = image[y][x];
            image[y][x] = image[y][width - 1 - x];
            image[y][width - 1 - x] = left;
        }
}

int main(int argc, char *argv[]) {
    char filters[8];
    int count = 0;
    for (int letter; (letter = getopt(argc, argv, "br")) != -1;) filters[count++] = letter;
    FILE *in = fopen(argv[optind], "rb"), *out = fopen(argv[optind + 1], "wb");
    Header header;
    if (fread(&header, sizeof header, 1, in) != 1 || header.kind != 0x4d42) return 1;
    int height = abs(header.height), width = header.width, padding = (4 - width * 3 % 4) % 4;
    Pixel(*image)[width] = calloc(height, width * sizeof(Pixel));
    for (int y = 0; y < height; y++) {
        fread(image[y], sizeof(Pixel), width, in);
        fseek(in, padding, SEEK_CUR);
    }
    for (int i = 0; i < count; i++) (filters[i] == 'b' ? blur : reflect)(height, width, image);
    fwrite(&header, sizeof header, 1, out);
    for (int y = 0; y < height; y++) {
        fwrite(image[y], sizeof(Pixel), width, out);
        for (int i = 0; i < padding; i++) fputc(0, out);
    }
    printf("%d by %d, %ld bytes\n", width, height, ftell(out));
    free(image);
    fclose(in);
    return fclose(out);
}
