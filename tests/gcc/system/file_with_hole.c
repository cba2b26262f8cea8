#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    int file = open("hole.bin", O_RDWR | O_CREAT | O_TRUNC, 0644);
    write(file, "head", 4);
    printf("%ld\n", (long)lseek(file, 100, SEEK_CUR));
    write(file, "tail", 4);
    pwrite(file, "mid", 3, 50);
    char bytes[8];
    printf("%zd\n", pread(file, bytes, sizeof bytes, 48));
    for (int i = 0; i < 8; i++) printf("%02x ", bytes[i]);
    printf("%ld\n", (long)lseek(file, 0, SEEK_CUR));
    printf("%ld", (long)lseek(file, -200, SEEK_END));
    printf(" %d\n", errno == EINVAL);
    ftruncate(file, 106);
    int end = open("hole.bin", O_WRONLY | O_APPEND);
    lseek(end, 0, SEEK_SET);
    write(end, "!", 1);
    printf("%ld\n", (long)lseek(file, 0, SEEK_END));
    return close(file) + close(end);
}
