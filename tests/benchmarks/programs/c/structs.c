#include <stdio.h>

typedef struct {
    double x, y;
} Vector;

typedef struct {
    Vector place, speed;
    int bounces;
} Ball;

static Vector add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y}; }

static void bounce(double *speed, int *count) {
    *speed = -*speed;
    ++*count;
}

int main(void) {
    Ball balls[100];
    int bounces = 0;
    for (int i = 0; i < 100; i++) balls[i] = (Ball){{i, 100 - i}, {0.5 + i % 3, 1.5}, 0};
    for (int step = 0; step < 25000; step++)
        for (int i = 0; i < 100; i++) {
            Ball *ball = &balls[i];
            ball->place = add(ball->place, ball->speed);
            if (ball->place.x < 0 || ball->place.x > 100) bounce(&ball->speed.x, &ball->bounces);
            if (ball->place.y < 0 || ball->place.y > 100) bounce(&ball->speed.y, &ball->bounces);
        }
    for (int i = 0; i < 100; i++) bounces += balls[i].bounces;
    printf("%d\n", bounces);
    return 0;
}
