// Structs as values, unions, anonymous members and arrays that end a struct.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { int x, y; } Point;
struct shape {
    char name[6];
    union { Point corner; short radius; };
    struct { unsigned char red, green; };
};
struct packet { int length; char data[]; };
struct old_packet { int length; char data[1]; };
struct row { int cells[3]; };

Point flip(Point p) { return (Point){p.y, p.x}; }
Point flip_twice(Point p) { return flip(flip(p)); }
Point mirror(const Point *p) { Point q; q.x = p->y; q.y = p->x; return q; }
struct row counting(int from) { struct row r = {{from, from + 1, from + 2}}; return r; }
int spoil(struct row r) { r.cells[0] = 0; return r.cells[1]; }

int main(void) {
    Point a = {1, 2}, b, c;
    c = b = flip(a);
    a = mirror(&a);
    printf("%d %d %d %d\n", a.x, b.y, c.x, flip_twice(a).y);
    printf("%d %d\n", (a.x > 5 ? a : flip(b)).x, (puts("comma"), c).y);

    struct row r = counting(4);
    printf("%d %d %d\n", spoil(r), r.cells[0], counting(7).cells[2]);

    struct shape s = {"box", .corner = {3, 4}, .green = 9}, t = s;
    t.name[0] = 'f';
    printf("%s %s %d %d %d\n", s.name, t.name, t.radius, t.red, t.green);
    printf("%d %d\n", (int)sizeof s, (int)offsetof(struct shape, corner.y));

    struct packet *p = malloc(sizeof *p + 6);
    struct old_packet *q = malloc(sizeof *q + 6);
    strcpy(p->data, "hello");
    strcpy(q->data, p->data);
    printf("%d %c%c\n", (int)sizeof *p, p->data[4], q->data[3]);
    free(p);
    free(q);

    union { float real; unsigned bits; unsigned char bytes[4]; } pun = {1.0f};
    printf("%x %x\n", pun.bits, pun.bytes[3]);
    struct shape *owner = (struct shape *)((char *)&s.green - offsetof(struct shape, green));
    puts(owner->name);
    return 0;
}

// expect: 2 1 2 1
// expect: comma
// expect: 1 1
// expect: 5 4 9
// expect: box fox 3 0 9
// expect: 20 12
// expect: 4 ol
// expect: 3f800000 3f
// expect: box
// exit: 0
