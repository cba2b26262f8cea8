#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct link {
    struct link *previous, *next;
};

struct song {
    char title[20];
    struct link link;
    int seconds;
};

#define OWNER(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))
#define EACH(it, head) for (struct link *it = (head)->next; it != (head); it = it->next)

static struct link playlist = {&playlist, &playlist};

static void attach(struct link *item, struct link *before) {
    *item = (struct link){.next = before, .previous = before->previous};
    item->previous->next = item->next->previous = item;
}

static void detach(struct link *item) {
    item->previous->next = item->next;
    item->next->previous = item->previous;
}

int main(void) {
    const char *titles[] = {"Low Tide", "Paper Kite", "Eleven Stairs", "Moth"};
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++) {
        struct song *song = malloc(sizeof *song);
        strcpy(song->title, titles[i]);
        song->seconds = 95 + 47 * i;
        attach(&song->link, i % 2 ? playlist.next : &playlist);
    }
    EACH(it, &playlist) {
        struct song *song = OWNER(it, struct song, link);
        printf("%-15s %d:%02d\n", song->title, song->seconds / 60, song->seconds % 60);
    }
    while (playlist.next != &playlist) {
        struct link *first = playlist.next;
        detach(first);
        free(OWNER(first, struct song, link));
    }
    return 0;
}
