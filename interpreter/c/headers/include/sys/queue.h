#also NULL
// The type of a list's head, its first value, and the member that links an element in.
#define SLIST_HEAD(name, type) struct name { struct type *slh_first; }
#define SLIST_HEAD_INITIALIZER(head) { NULL }
#define SLIST_ENTRY(type) struct { struct type *sle_next; }
#define LIST_HEAD(name, type) struct name { struct type *lh_first; }
#define LIST_HEAD_INITIALIZER(head) { NULL }
#define LIST_ENTRY(type) struct { struct type *le_next, **le_prev; }
#define STAILQ_HEAD(name, type) struct name { struct type *stqh_first, **stqh_last; }
#define STAILQ_HEAD_INITIALIZER(head) { NULL, &(head).stqh_first }
#define STAILQ_ENTRY(type) struct { struct type *stqe_next; }
#define TAILQ_HEAD(name, type) struct name { struct type *tqh_first, **tqh_last; }
#define TAILQ_HEAD_INITIALIZER(head) { NULL, &(head).tqh_first }
#define TAILQ_ENTRY(type) struct { struct type *tqe_next, **tqe_prev; }
// The first element, or the one after another. It is NULL if there is none.
#define SLIST_FIRST(head) ((head)->slh_first)
#define SLIST_NEXT(it, link) ((it)->link.sle_next)
#define LIST_FIRST(head) ((head)->lh_first)
#define LIST_NEXT(it, link) ((it)->link.le_next)
#define STAILQ_FIRST(head) ((head)->stqh_first)
#define STAILQ_NEXT(it, link) ((it)->link.stqe_next)
#define TAILQ_FIRST(head) ((head)->tqh_first)
#define TAILQ_NEXT(it, link) ((it)->link.tqe_next)
// The last element, or the one before another.
#define TAILQ_LAST(head, name) (*((struct name *)(head)->tqh_last)->tqh_last)
#define TAILQ_PREV(it, name, link) (*((struct name *)(it)->link.tqe_prev)->tqh_last)
// Whether a list has no element.
#define SLIST_EMPTY(head) (!SLIST_FIRST(head))
#define LIST_EMPTY(head) (!LIST_FIRST(head))
#define STAILQ_EMPTY(head) (!STAILQ_FIRST(head))
#define TAILQ_EMPTY(head) (!TAILQ_FIRST(head))
// The head of a loop over a list.
#define SLIST_FOREACH(it, head, link) for ((it) = SLIST_FIRST(head); (it); (it) = SLIST_NEXT(it, link))
#define LIST_FOREACH(it, head, link) for ((it) = LIST_FIRST(head); (it); (it) = LIST_NEXT(it, link))
#define STAILQ_FOREACH(it, head, link) for ((it) = STAILQ_FIRST(head); (it); (it) = STAILQ_NEXT(it, link))
#define TAILQ_FOREACH(it, head, link) for ((it) = TAILQ_FIRST(head); (it); (it) = TAILQ_NEXT(it, link))
#define TAILQ_FOREACH_REVERSE(it, head, name, link) for ((it) = TAILQ_LAST(head, name); (it); (it) = TAILQ_PREV(it, name, link))
// Makes a list empty.
#define SLIST_INIT(head) ((void)(SLIST_FIRST(head) = NULL))
#define LIST_INIT(head) ((void)(LIST_FIRST(head) = NULL))
#define STAILQ_INIT(head) ((void)(*((head)->stqh_last = &STAILQ_FIRST(head)) = NULL))
#define TAILQ_INIT(head) ((void)(*((head)->tqh_last = &TAILQ_FIRST(head)) = NULL))
// Adds an element to a list.
#define SLIST_INSERT_HEAD(head, it, link) __SLIST_ADD(&SLIST_FIRST(head), it, link)
#define SLIST_INSERT_AFTER(other, it, link) __SLIST_ADD(&SLIST_NEXT(other, link), it, link)
#define LIST_INSERT_HEAD(head, it, link) __LIST_ADD(&LIST_FIRST(head), it, link)
#define LIST_INSERT_AFTER(other, it, link) __LIST_ADD(&LIST_NEXT(other, link), it, link)
#define LIST_INSERT_BEFORE(other, it, link) __LIST_ADD((other)->link.le_prev, it, link)
#define STAILQ_INSERT_HEAD(head, it, link) __STAILQ_ADD(head, &STAILQ_FIRST(head), it, link)
#define STAILQ_INSERT_TAIL(head, it, link) __STAILQ_ADD(head, (head)->stqh_last, it, link)
#define STAILQ_INSERT_AFTER(head, other, it, link) __STAILQ_ADD(head, &STAILQ_NEXT(other, link), it, link)
#define TAILQ_INSERT_HEAD(head, it, link) __TAILQ_ADD(head, &TAILQ_FIRST(head), it, link)
#define TAILQ_INSERT_TAIL(head, it, link) __TAILQ_ADD(head, (head)->tqh_last, it, link)
#define TAILQ_INSERT_AFTER(head, other, it, link) __TAILQ_ADD(head, &TAILQ_NEXT(other, link), it, link)
#define TAILQ_INSERT_BEFORE(other, it, link) __ADD_BOTH_WAYS((other)->link.tqe_prev, it, link.tqe_next, link.tqe_prev)
// Takes an element out of a list. It does not free it.
#define SLIST_REMOVE_HEAD(head, link) ((void)(SLIST_FIRST(head) = SLIST_NEXT(SLIST_FIRST(head), link)))
#define SLIST_REMOVE(head, it, type, link) do { __CUT(&SLIST_FIRST(head), it, link.sle_next); } while (0)
#define LIST_REMOVE(it, link) do { __CUT((it)->link.le_prev, it, link.le_next); if (*__at) (*__at)->link.le_prev = __at; } while (0)
#define STAILQ_REMOVE_HEAD(head, link) STAILQ_REMOVE(head, STAILQ_FIRST(head), , link)
#define STAILQ_REMOVE(head, it, type, link) do { __CUT(&STAILQ_FIRST(head), it, link.stqe_next); if (!*__at) (head)->stqh_last = __at; } while (0)
#define TAILQ_REMOVE(head, it, link) do { __CUT((it)->link.tqe_prev, it, link.tqe_next); *(*__at ? &(*__at)->link.tqe_prev : &(head)->tqh_last) = __at; } while (0)
// Moves all of another list to the end of the first.
#define STAILQ_CONCAT(head, more) do { if (!STAILQ_EMPTY(more)) { *(head)->stqh_last = STAILQ_FIRST(more); (head)->stqh_last = (more)->stqh_last; STAILQ_INIT(more); } } while (0)
#define TAILQ_CONCAT(head, more, link) do { if (!TAILQ_EMPTY(more)) { *(TAILQ_FIRST(more)->link.tqe_prev = (head)->tqh_last) = TAILQ_FIRST(more); (head)->tqh_last = (more)->tqh_last; TAILQ_INIT(more); } } while (0)
// Puts an element where a pointer of the list leads.
#define __PUT(at, it, next) __auto_type __at = at; __auto_type __it = it; __it->next = *__at; *__at = __it
#define __ADD_BOTH_WAYS(at, it, next, back) do { __PUT(at, it, next); __it->back = __at; if (__it->next) __it->next->back = &__it->next; } while (0)
#define __SLIST_ADD(at, it, link) do { __PUT(at, it, link.sle_next); } while (0)
#define __LIST_ADD(at, it, link) __ADD_BOTH_WAYS(at, it, link.le_next, link.le_prev)
#define __STAILQ_ADD(head, at, it, link) do { __PUT(at, it, link.stqe_next); if (!__it->link.stqe_next) (head)->stqh_last = &__it->link.stqe_next; } while (0)
#define __TAILQ_ADD(head, at, it, link) do { __ADD_BOTH_WAYS(at, it, link.tqe_next, link.tqe_prev); if (!TAILQ_NEXT(it, link)) (head)->tqh_last = &TAILQ_NEXT(it, link); } while (0)
// Finds the pointer to an element, from the given one on, and makes it skip that element.
#define __CUT(at, it, next) __auto_type __at = at; while (*__at != (it)) __at = &(*__at)->next; *__at = (*__at)->next
