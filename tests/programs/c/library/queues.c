// Each kind of list in <sys/queue.h>, through the same changes.
#include <stdio.h>
#include <sys/queue.h>

struct item {
    int n;
    SLIST_ENTRY(item) s;
    LIST_ENTRY(item) l;
    STAILQ_ENTRY(item) q;
    TAILQ_ENTRY(item) t;
} items[7] = {{0}, {1}, {2}, {3}, {4}, {5}, {6}}, *it;

SLIST_HEAD(, item) s = SLIST_HEAD_INITIALIZER(s);
LIST_HEAD(, item) l = LIST_HEAD_INITIALIZER(l);
STAILQ_HEAD(, item) q = STAILQ_HEAD_INITIALIZER(q), q2;
TAILQ_HEAD(both, item) t = TAILQ_HEAD_INITIALIZER(t), t2;

#define SHOW(loop) loop printf("%d", it->n); puts(".")

int main(void) {
    for (int i = 0; i < 3; i++) {
        SLIST_INSERT_HEAD(&s, &items[i], s);
        LIST_INSERT_HEAD(&l, &items[i], l);
        STAILQ_INSERT_TAIL(&q, &items[i], q);
        TAILQ_INSERT_TAIL(&t, &items[i], t);
    }
    SLIST_INSERT_AFTER(&items[1], &items[3], s);
    SLIST_REMOVE(&s, &items[1], item, s);
    SLIST_REMOVE_HEAD(&s, s);
    SHOW(SLIST_FOREACH(it, &s, s)); // expect: 30.

    LIST_INSERT_AFTER(&items[0], &items[3], l);
    LIST_INSERT_BEFORE(&items[2], &items[4], l);
    LIST_REMOVE(&items[2], l);
    LIST_REMOVE(&items[1], l);
    SHOW(LIST_FOREACH(it, &l, l)); // expect: 403.

    STAILQ_INIT(&q2);
    STAILQ_INSERT_HEAD(&q2, &items[4], q);
    STAILQ_REMOVE(&q, &items[2], item, q);
    STAILQ_INSERT_AFTER(&q, &items[1], &items[3], q);
    STAILQ_CONCAT(&q, &q2);
    STAILQ_INSERT_TAIL(&q, &items[5], q);
    STAILQ_REMOVE_HEAD(&q, q);
    SHOW(STAILQ_FOREACH(it, &q, q)); // expect: 1345.

    TAILQ_INIT(&t2);
    TAILQ_INSERT_HEAD(&t2, &items[4], t);
    TAILQ_REMOVE(&t, &items[2], t);
    TAILQ_INSERT_AFTER(&t, &items[1], &items[3], t);
    TAILQ_INSERT_BEFORE(&items[0], &items[6], t);
    TAILQ_CONCAT(&t, &t2, t);
    TAILQ_REMOVE(&t, &items[1], t);
    SHOW(TAILQ_FOREACH(it, &t, t)); // expect: 6034.
    SHOW(TAILQ_FOREACH_REVERSE(it, &t, both, t)); // expect: 4306.
    printf("%d%d%d%d\n", SLIST_EMPTY(&s), LIST_EMPTY(&l), STAILQ_EMPTY(&q2), TAILQ_EMPTY(&t2));
    // expect: 0011
}
