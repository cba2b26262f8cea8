#include <stdio.h>
#include <string.h>
#define SIZE 4

int stack[SIZE], top = -1;
struct { int items[SIZE], front, count; } queue;

main()
{
    char command[10];
    int value;
    while (scanf("%9s", command) != EOF) {
        if (!strcmp(command, "push")) {
            scanf("%i", &value);
            if (top == SIZE - 1) printf("overflow\n");
            else stack[++top] = value;
        } else if (!strcmp(command, "move")) {
            if (top < 0 || queue.count == SIZE) goto refused;
            queue.items[(queue.front + queue.count++) % SIZE] = stack[top--];
        } else if (!strncmp(command, "serve", 3)) {
            if (!queue.count) goto refused;
            printf("%d\n", queue.items[queue.front++]);
            queue.front %= SIZE;
            --queue.count;
        } else {
        refused:
            printf("cannot %s\n", command);
        }
    }
    return top + 1;
}
