#include <math.h>
#include <stdio.h>

#define BODIES 8

struct body {
    double place[3], speed[3], mass;
};

static void advance(struct body *bodies, double time) {
    for (int i = 0; i < BODIES; i++)
        for (int j = i + 1; j < BODIES; j++) {
            double apart[3], square = 0.01;
            for (int k = 0; k < 3; k++) {
                apart[k] = bodies[i].place[k] - bodies[j].place[k];
                square += apart[k] * apart[k];
            }
            double pull = time / (square * sqrt(square));
            for (int k = 0; k < 3; k++) {
                bodies[i].speed[k] -= apart[k] * bodies[j].mass * pull;
                bodies[j].speed[k] += apart[k] * bodies[i].mass * pull;
            }
        }
    for (int i = 0; i < BODIES; i++)
        for (int k = 0; k < 3; k++) bodies[i].place[k] += time * bodies[i].speed[k];
}

int main(void) {
    struct body bodies[BODIES];
    for (int i = 0; i < BODIES; i++)
        bodies[i] = (struct body){{i, i * i % 5, i % 3}, {0, 0.1 * i, 0}, 1 + i % 2};
    for (int step = 0; step < 50000; step++) advance(bodies, 0.0001);
    printf("%.3f %.3f\n", bodies[0].place[0], bodies[BODIES - 1].place[1]);
    return 0;
}
