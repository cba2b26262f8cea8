// A struct's layout is fixed by the lengths at its definition.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    int count = 3;
    struct pupil { char name[count]; int id; short marks[count][count]; char grade; } class[2], held;
    count = 50;
    for (int i = 0; i < 2; i++) {
        strcpy(class[i].name, i ? "Bo" : "Al");
        class[i].id = i;
        class[i].marks[2][2] = 10 * i;
        class[i].grade = 'A' + i;
    }
    held = class[0], class[0] = class[1], class[1] = held;
    printf("%zu %zu\n", sizeof held, sizeof class); // expect: 28 56
    printf("%s %d %d %c\n", class->name, class->id, class->marks[2][2], class[1].grade); // expect: Bo 1 10 A
    struct pupil *more = malloc(2 * sizeof *more);
    printf("%td\n", (char *)&more[1].grade - (char *)more); // expect: 54
    free(more);

    int step = 0, rows[2][count];
    size_t size = sizeof rows[step++];
    printf("%zu %d %zu\n", size, step, sizeof *(char (*)[count + 1])NULL); // expect: 200 1 51
}
