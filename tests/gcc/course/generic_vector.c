#include "generic_vector.h"

#include <stdio.h>

static void swap_bytes(void *a, void *b, size_t size) {
    for (char *p = a, *q = b; size--; p++, q++) {
        char held = *p;
        *p = *q;
        *q = held;
    }
}

struct pet { char initial; const char *kind; int legs; };

static void print_pet(void *item, void *total) {
    struct pet *pet = item;
    printf("%c the %s\n", pet->initial, pet->kind);
    *(int *)total += pet->legs;
}

int main(void) {
    Vector pets = VECTOR_OF(struct pet);
    char *kinds[] = {"hen", "cat", "ant", "eel", "crab"};
    int legs[] = {2, 4, 6, 0, 10}, total = 0;
    for (int i = 0; i < 5; i++) {
        struct pet pet;
        pet.initial = 'P' + i;
        pet.kind = kinds[i];
        pet.legs = legs[i];
        vector_insert(&pets, i / 2, &pet);
    }
    swap_bytes(vector_at(&pets, 0), vector_at(&pets, 4), pets.item_size);
    vector_each(&pets, print_pet, &total);
    printf("%d legs, room for %zu\n", total, pets.capacity);
    free(pets.items);
}
