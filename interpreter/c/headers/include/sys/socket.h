#also sys/types.h stdint.h
// A family of addresses, a kind of socket, an address or an option.
#define AF_INET 2
#define PF_INET 2
#define SOCK_STREAM 1
#define SOCK_DGRAM 2
#define INADDR_ANY 0u
#define SOL_SOCKET 1
#define SO_REUSEADDR 2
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
#unsupported inet_addr inet_aton inet_pton *inet_ntop *inet_ntoa *gethostbyname
