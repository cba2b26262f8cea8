#include <stdio.h>
#include <stdlib.h>

struct link {
    int value;
    struct link *next;
};

int main(void) {
    long total = 0;
    for (int round = 0; round < 900; round++) {
        struct link *head = NULL;
        for (int i = 0; i < 1000; i++) {
            struct link *link = malloc(sizeof *link);
            link->value = i ^ round;
            link->next = head;
            head = link;
        }
        while (head != NULL) {
            struct link *next = head->next;
            total += head->value;
            free(head);
            head = next;
        }
    }
    printf("%ld\n", total);
    return 0;
}
