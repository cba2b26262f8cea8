#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { unsigned rank : 4, suit : 2; _Bool face_up : 1; } Card;

extern int dealt;

int highest(int count, ...) {
    va_list hand;
    int best = 0;
    va_start(hand, count);
    while (count--) {
        Card card = va_arg(hand, Card);
        if (card.face_up && card.rank > best) best = card.rank;
    }
    va_end(hand);
    return best;
}

int main() {
    Card deck[52];
    char *suits[4] = {"clubs", "diamonds", "hearts", "spades"};
    for (int i = 0; i < 52; i++) {
        deck[i].rank = i % 13 + 1;
        deck[i].suit = i / 13;
        deck[i].face_up = i % 5;
    }
    srand(52);
    for (int i = 51; i > 0; i--) {
        int j = rand() % (i + 1);
        Card held = deck[i];
        deck[i] = deck[j];
        deck[j] = held;
    }
    while (dealt < 6) {
        Card *card = &deck[dealt++];
        printf("%c of %s\n", " A23456789TJQK"[card->rank], suits[card->suit]);
    }
    printf("highest: %d\n", highest(3, deck[0], deck[1], deck[2]));
}

int dealt;
