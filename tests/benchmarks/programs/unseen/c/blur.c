#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint8_t blue, green, red;
} Pixel;

static void blur(int height, int width, Pixel from[height][width], Pixel to[height][width]) {
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            float blue = 0, green = 0, red = 0, count = 0;
            for (int row = y - 1; row <= y + 1; row++)
                for (int column = x - 1; column <= x + 1; column++) {
                    if (row < 0 || row >= height || column < 0 || column >= width) continue;
                    blue += from[row][column].blue;
                    green += from[row][column].green;
                    red += from[row][column].red;
                    count++;
                }
            to[y][x] = (Pixel){round(blue / count), round(green / count), round(red / count)};
        }
}

int main(void) {
    int height = 300, width = 400, sum = 0;
    Pixel(*image)[width] = calloc(height, sizeof *image), (*copy)[width] = calloc(height, sizeof *copy);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) image[y][x] = (Pixel){x * y % 256, (x ^ y) % 256, (x + y) % 256};
    for (int pass = 0; pass < 4; pass++) {
        blur(height, width, image, copy);
        blur(height, width, copy, image);
    }
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) sum += image[y][x].blue + image[y][x].green - image[y][x].red;
    printf("%d\n", sum);
    free(image);
    free(copy);
    return 0;
}
