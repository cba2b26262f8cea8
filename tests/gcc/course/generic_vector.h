#ifndef GENERIC_VECTOR_H
#define GENERIC_VECTOR_H

#include <stdlib.h>
#include <string.h>

typedef struct {
    void *items;
    size_t item_size, length, capacity;
} Vector;

#define VECTOR_OF(type) {NULL, sizeof(type), 0, 0}

static void *vector_at(const Vector *v, size_t index) { return (char *)v->items + index * v->item_size; }

static void vector_insert(Vector *v, size_t index, const void *item) {
    if (v->length == v->capacity) v->items = realloc(v->items, (v->capacity = 2 * v->capacity + 1) * v->item_size);
    memmove(vector_at(v, index + 1), vector_at(v, index), (v->length++ - index) * v->item_size);
    memcpy(vector_at(v, index), item, v->item_size);
}

static void vector_each(const Vector *v, void visit(void *, void *), void *context) {
    for (size_t i = 0; i < v->length; i++) visit(vector_at(v, i), context);
}

#endif
