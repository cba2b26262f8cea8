#also sys/types.h stdint.h
// A family of addresses, a kind of socket, an address or an option.
#define AF_INET 2
#define PF_INET 2
#define SOCK_STREAM 1
#define SOCK_DGRAM 2
#define INADDR_ANY 0u
#define SOL_SOCKET 1
#define SO_REUSEADDR 2
// The room that an address takes as text.
#define INET_ADDRSTRLEN 16
// The size of an address.
typedef unsigned socklen_t;
// An address on a network.
struct sockaddr {
    unsigned short sa_family;
    char sa_data[14];
};
struct in_addr {
    uint32_t s_addr;
};
struct sockaddr_in {
    unsigned short sin_family, sin_port;
    struct in_addr sin_addr;
    char sin_zero[8];
};
// A program here reaches no network.
#unsupported socket bind listen accept connect send recv sendto recvfrom shutdown setsockopt
#unsupported inet_addr inet_aton *gethostbyname
// Reads an address such as 128.2.194.242. Gives 1, or 0 if the text is none.
int inet_pton(int family, const char *text, void *to) {
    unsigned char parts[4];
    if (family != AF_INET) return -1;
    for (int i = 0, part; i < 4; parts[i++] = part) {
        size_t digits = strspn(text, "0123456789");
        if (!digits || digits > 3 || (digits > 1 && *text == '0')) return 0;
        if ((part = atoi(text)) > 255 || text[digits] != "..."[i]) return 0;
        text += digits + 1;
    }
    return memcpy(to, parts, 4), 1;
}
// Writes an address in that form, or gives NULL if it does not fit.
const char *inet_ntop(int family, const void *address, char *to, socklen_t size) {
    const unsigned char *part = address;
    if (family != AF_INET) return NULL;
    return snprintf(to, size, "%d.%d.%d.%d", part[0], part[1], part[2], part[3]) < size ? to : NULL;
}
// The same, into an array that the next call reuses.
char *inet_ntoa(struct in_addr address) {
    return (char *)inet_ntop(AF_INET, &address, __address_text, INET_ADDRSTRLEN);
}
char __address_text[16];
