#include <stdio.h>
#include <stdlib.h>

struct node {
    int data;
    struct node *next;
};

void insert_sorted(struct node **head, int data) {
    struct node *fresh = (struct node *)malloc(sizeof(struct node));
    fresh->data = data;
    while (*head != NULL && (*head)->data < data) head = &(*head)->next;
    fresh->next = *head;
    *head = fresh;
}

void remove_multiples(struct node **head, int of) {
    while (*head) {
        struct node *here = *head;
        if (here->data % of == 0) {
            *head = here->next;
            free(here);
        } else {
            head = &here->next;
        }
    }
}

struct node *reverse(struct node *list) {
    if (!list || !list->next) return list;
    struct node *rest = reverse(list->next);
    list->next->next = list;
    list->next = NULL;
    return rest;
}

void print(const struct node *list) {
    for (; list; list = list->next) printf("%d -> ", list->data);
    puts("NULL");
}

int main() {
    struct node *list = NULL, *slow, *fast;
    for (int i = 1; i <= 12; i++) insert_sorted(&list, i * 37 % 23);
    print(list);
    remove_multiples(&list, 3);
    print(list = reverse(list));
    for (slow = fast = list; fast && fast->next; fast = fast->next->next) slow = slow->next;
    printf("middle: %d\n", slow->data);
    remove_multiples(&list, 1);
    print(list);
}
