#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
    int file = open("essay.txt", O_RDONLY), zeros = open("/dev/zero", O_RDWR);
    struct stat facts;
    fstat(file, &facts);
    const unsigned char *text = mmap(NULL, facts.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    int *counts = mmap(NULL, 256 * sizeof(int), PROT_READ | PROT_WRITE, MAP_PRIVATE, zeros, 0);
    close(file), close(zeros);
    for (off_t i = 0; i < facts.st_size; i++) counts[text[i]]++;
    printf("%d lines, %d spaces, then %d\n", counts['\n'], counts[' '], text[facts.st_size]);
    printf("%d\n", mmap(NULL, 0, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED);
    printf("%d\n", mmap(NULL, 10, PROT_READ, MAP_PRIVATE, file, 0) == MAP_FAILED);
    return munmap((void *)text, facts.st_size) + munmap(counts, 256 * sizeof(int));
}
