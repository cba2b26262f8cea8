#include <stdio.h>
#include <stdlib.h>

double balance = 100;

void goodbye(void) { printf("Final balance: %'.2lf\n", balance); }

void discard_line(void) {
    int c;
    while ((c = getchar()) != '\n' && c != EOF) {}
}

int main(void) {
    int choice;
    char sure;
    double amount;
    atexit(goodbye);
    while (1) {
        printf("\n1) Deposit  2) Withdraw  3) Quit\n> ");
        fflush(stdout);
        if (scanf("%d", &choice) != 1) {
            fprintf(stderr, "That is not a number.\n");
            discard_line();
            continue;
        }
        switch (choice) {
        case 1:
        case 2:
            printf("Amount: ");
            scanf("%lf", &amount);
            if (choice == 2 && amount > balance) {
                puts("Not enough.");
                break;
            }
            balance += choice == 1 ? amount : -amount;
            printf("Now %10.2f (%.1f%%)\n", balance, balance);
            break;
        case 3:
            printf("Sure? ");
            scanf(" %c", &sure);
            if (sure == 'y' || sure == 'Y') exit(4);
            /* fall through */
        default:
            printf("Choose again.\a\n");
        }
    }
}
