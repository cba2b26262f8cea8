// An unchanged type keeps its identity. A changed one is new, and all that uses it follows.
typedef struct node Node;
struct node { int value; Node *next; };
typedef struct { int x, y; } Point;
Node head = {1};
Point origin = {3, 4};
int first(Node *list) { return list->value; }
// %% the same again
typedef struct node Node;
struct node { int value; Node *next; };
typedef struct { int x, y; } Point;
Node second = {2, &head};
Point copy = origin;
first(&second) + second.next->value + copy.y // value: 7
// no remark
// %% changed: the typedef above the definition means the new type too
typedef struct node Node;
struct node { char label; int value; Node *next; };
Node fresh = {'f', 5, &fresh};
fresh.next->label + 0 // value: 102
// %%
head.label + first(&fresh) // value: 6
// %% a type that points at a changed type changes with it
struct owner { struct pet *pet; };
struct pet { int legs; };
// %%
struct owner { struct pet *pet; };
struct pet { int wings, legs; };
struct pet bird = {2, 3};
struct owner keeper = {&bird};
keeper.pet->wings // value: 2
// %% a tag may change its kind
union pet { int legs; char letter; };
sizeof(union pet) // value: 4
// %% but not within a cell
struct unsure *p;
union unsure { int n; }; // error: TypeError: not of a union
// %% a struct may be completed by a later cell
struct secret *hidden;
// %%
struct secret { int code; } kept = {42};
hidden = &kept;
*hidden // value: {code = 42}
// %% enums
enum level { LOW, HIGH } level = HIGH;
// %%
enum level { LOW, MIDDLE, HIGH };
level + HIGH // value: 4
// %% a constant that the enum has lost is gone
enum level { LOW, HIGH };
// %%
MIDDLE // error: NameError
// %% but one can be defined again by itself
#define FIRST 1
enum step { WALK = FIRST, RUN };
// %%
int WALK = 7;
// %%
#define FIRST 2
WALK * 10 + RUN // value: 73
