#pragma once

typedef enum { NORTH, EAST, SOUTH, WEST } Heading;
typedef struct {
    int x, y;
    Heading heading;
} Robot;

extern Robot robot;
extern const char *const heading_names[];
extern int visits[][5];

static inline int next_ticket(void) {
    static int tickets;
    return ++tickets;
}

inline int wrapped(int n) { return (n + 5) % 5; }

Robot moved(Robot from, char order);
void obey(const char *orders);
