#include <stdio.h>
#include <stdlib.h>

#define COUNT 2500

typedef struct {
    char name[64], town[80];
    int id;
    double mark;
} Student;

int main(void) {
    Student *students = calloc(COUNT, sizeof *students);
    for (int i = 0; i < COUNT; i++) {
        students[i].id = i;
        students[i].mark = i * 7919 % 1000 / 10.0;
    }
    for (int i = 0; i < COUNT; i++)
        for (int j = 0; j + 1 < COUNT - i; j++)
            if (students[j].mark < students[j + 1].mark) {
                Student kept = students[j];
                students[j] = students[j + 1];
                students[j + 1] = kept;
            }
    printf("%d\n", students[COUNT / 2].id);
    free(students);
    return 0;
}
