#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Shape Shape;
typedef struct {
    const char *name;
    double (*area)(const Shape *);
} Methods;

struct Shape { const Methods *methods; };
typedef struct { Shape base; double radius; } Circle;
typedef struct { Shape base; int corners; struct point { double x, y; } at[4]; } Polygon;

static double circle_area(const Shape *s) { return M_PI * pow(((const Circle *)s)->radius, 2); }

static double polygon_area(const Shape *s) {
    const Polygon *p = (const Polygon *)s;
    double twice = 0;
    for (int i = 0; i < p->corners; i++) {
        struct point a = p->at[i], b = p->at[(i + 1) % p->corners];
        twice += a.x * b.y - b.x * a.y;
    }
    return fabs(twice) / 2;
}

static const Methods circle = {"circle", circle_area}, polygon = {.area = polygon_area, .name = "polygon"};

static Shape *new_circle(double radius) {
    Circle *c = malloc(sizeof *c);
    c->base.methods = &circle;
    c->radius = radius;
    return &c->base;
}

int main(void) {
    Polygon triangle = {{&polygon}, 3, {{0, 0}, {4, 0}, {1, 2.5}}};
    Shape *shapes[] = {new_circle(1.5), &triangle.base, NULL};
    for (Shape **s = shapes; *s; s++) printf("%-8s%9.4f\n", (*s)->methods->name, (*s)->methods->area(*s));
    free(shapes[0]);
}
