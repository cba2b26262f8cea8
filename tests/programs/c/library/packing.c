#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define MEMBERS char c; int32_t n; char d;
#define SHOW(type) printf("%zu %zu\n", sizeof(type), offsetof(type, n))

struct __attribute__((packed)) before { MEMBERS };
typedef struct { MEMBERS } __attribute__((__packed__)) After;
#pragma pack(push, 2)
struct two { MEMBERS };
#pragma pack(1)
struct link { char mark; struct link *next; struct two inner; };
#pragma pack(pop)
struct __attribute__((unused)) plain { MEMBERS };

int main(void) {
    SHOW(struct before); // expect: 6 1
    SHOW(After); // expect: 6 1
    SHOW(struct two); // expect: 8 2
    SHOW(struct plain); // expect: 12 4
    struct link links[2] = {{'a', &links[1], {1, 2, 3}}, {'b', links, {4, 5, 6}}};
    printf("%c %d\n", links->next->next->mark, links->next->inner.n); // expect: a 5
}
