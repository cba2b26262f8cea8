// What a header lacks here stops a program only when it is reached.
#include <netdb.h>
#include <stdio.h>

struct addrinfo *found;
fd_table waiting = {0};

static int look_up(const resolver_t *resolver) { return 1; }

static int choose(int way) {
    if (way == 0) return 10;
    else if (way == NI_MAXHOST) return 20;
    switch (way) {
    case AI_PASSIVE: return look_up((resolver_t *)found);
    }
    return waiting.count;
}

static int sort(int way) {
    switch (way) {
    case AI_PASSIVE: break; // error: Unsupported: `AI_PASSIVE`
    default:
        switch (way) { case 1: puts("not reached"); }
    }
    return 0;
}

int main(int count, char **words) {
    if (count > 1) {
        struct addrinfo hints;
        hints.ai_flags = 0;
        return getaddrinfo(words[1], NULL, &hints, &found);
    }
    printf("%d\n", choose(0)); // expect: 10
    sort(1);
}
