// Takes a packet apart with the string and byte functions that only Unix has.
#define _GNU_SOURCE
#include <byteswap.h>
#include <endian.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    char packet[] = "\0\0\1\2to=a/b/c;at=86399", text[40];
    uint32_t length;
    memcpy(&length, packet, 4);
    printf("%u %x %d\n", be32toh(length), bswap_16(0x1234), BYTE_ORDER == LITTLE_ENDIAN);
    char *to = memmem(packet, sizeof packet, "to=", 3);
    printf("%s %s %s\n", index(to, '/'), rindex(to, '/'), (char *)memrchr(packet, '=', sizeof packet));
    printf("%td %td %d\n", strchrnul(to, ';') - to, strchrnul(to, '?') - to, !memmem(to, 2, "to=", 3));
    char *end = stpncpy(text, "ab", 9);
    printf("%td %d\n", end - text, bcmp(text, "ab\0", 4));

    time_t when = atol(rindex(to, '=') + 1);
    strftime(text, sizeof text, "%k|%l|%-l%P", gmtime(&when));
    printf("%s %ld\n", text, timegm(gmtime(&when)));
    printf("%s", asctime_r(gmtime(&when), text));
    struct timeval sent = {5, 900000}, received = {7, 100000}, taken;
    timersub(&received, &sent, &taken);
    printf("%ld %ld %s\n", taken.tv_sec, taken.tv_usec, gcvt(1234.5678, 6, text));
    printf("%" PRIdFAST32 " %" PRIuLEAST16 "\n", INT_FAST32_MAX, UINT_LEAST16_MAX);
    printf("%d %d %d\n", isless(1.0, NAN), isunordered(1.0, NAN), finite(2.0));

    umask(0);
    FILE *log = fopen("packets.log", "w");
    fputs(to, log);
    fclose(log);
    printf("%d %d\n", truncate("packets.log", 4), truncate("absent.log", 4));
}
