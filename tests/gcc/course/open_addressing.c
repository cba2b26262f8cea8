#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum { EMPTY, FULL, DELETED } State;
typedef struct { State state; uint32_t key; double value; } Slot;
typedef struct { Slot *slots; size_t capacity, used; } Map;

static uint64_t mix(uint64_t x) {
    x *= UINT64_C(0x9e3779b97f4a7c15);
    return x ^ x >> 29;
}

static Slot *probe(const Map *map, uint32_t key) {
    for (size_t i = mix(key), step = 1;; i += step++) {
        Slot *slot = &map->slots[i & (map->capacity - 1)];
        if (slot->state == EMPTY || (slot->state == FULL && slot->key == key)) return slot;
    }
}

static bool put(Map *map, uint32_t key, double value) {
    if (map->used * 4 >= map->capacity * 3) {
        Map old = *map;
        map->capacity = old.capacity ? old.capacity * 2 : 8;
        map->slots = calloc(map->capacity, sizeof(Slot));
        map->used = 0;
        for (size_t i = 0; i < old.capacity; i++)
            if (old.slots[i].state == FULL) put(map, old.slots[i].key, old.slots[i].value);
        free(old.slots);
    }
    Slot *slot = probe(map, key);
    bool is_new = slot->state == EMPTY;
    map->used += is_new;
    *slot = (Slot){FULL, key, value};
    return is_new;
}

int main(void) {
    Map map = {0};
    int fresh = 0;
    for (uint32_t i = 0; i < 300; i++) fresh += put(&map, i * i % 211, i / 8.0);
    probe(&map, 4)->state = DELETED;
    printf("%d keys in %zu slots, mix(1) = %" PRIx64 "\n", fresh, map.capacity, mix(1));
    for (uint32_t key = 0; key < 7; key++) {
        Slot *slot = probe(&map, key);
        slot->state == FULL ? printf("%" PRIu32 ": %g\n", key, slot->value) : puts("absent");
    }
    free(map.slots);
}
