#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct date { short year; char month, day; };

typedef struct {
    char name[24];
    struct date born;
    int marks[3];
    float mean;
} Student;

int by_mean(const void *p, const void *q) {
    const Student *a = p, *b = q;
    return (a->mean < b->mean) - (a->mean > b->mean);
}

int by_name(const void *p, const void *q) { return strcmp(((Student *)p)->name, ((Student *)q)->name); }

char grade(Student s) {
    switch ((int)s.mean / 10) {
    case 10:
    case 9: return 'A';
    case 8: return 'B';
    case 7: return 'C';
    default: return 'F';
    }
}

int main(void) {
    Student *all = NULL, s, key;
    size_t n = 0;
    while (scanf(" %23[^;];%hd-%hhd-%hhd", s.name, &s.born.year, &s.born.month, &s.born.day) == 4) {
        s.mean = 0;
        for (int i = 0; i < 3; i++) {
            scanf("%d", s.marks + i);
            s.mean += s.marks[i] / 3.f;
        }
        all = realloc(all, ++n * sizeof s);
        all[n - 1] = s;
    }
    qsort(all, n, sizeof(Student), by_mean);
    for (Student *p = all; p < all + n; p++)
        printf("%-12s %02d/%02d/%d %6.2f %c\n", p->name, p->born.day, p->born.month, p->born.year,
               p->mean, grade(*p));
    qsort(all, n, sizeof(Student), by_name);
    strcpy(key.name, "Student C");
    Student *found = bsearch(&key, all, n, sizeof key, by_name);
    printf("%s is number %ld\n", found->name, found - all);
    free(all);
}
