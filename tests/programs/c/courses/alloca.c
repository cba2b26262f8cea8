// %%
struct node { int value; struct node *next; } *kept;
int twice(int n) { int spare[8] = {n}; return 2 * spare[0]; }
int sum_to(int n) {
    struct node *list = NULL;
    for (int i = 1; i <= n; i++) {
        int row[i];
        struct node *new = i % 2 ? alloca(sizeof *new) : __builtin_alloca(twice(8));
        for (int j = 0; j < i; j++) row[j] = twice(i);
        *new = (struct node){row[i - 1], list};
        kept = list = new;
    }
    int sum = 0;
    for (; list; list = list->next) sum += twice(list->value);
    return sum;
}
sum_to(6) // value: 84
// %%
kept->value // error: DanglingPointer
// %%
int pick(int n) { char *text = strcpy(alloca(3), "ab"); return text[n]; } // error: OutOfBounds
pick(3)
// %%
int unset(void) { return *(int *)alloca(4); } // error: Uninitialized
unset()
// %%
void give_back(void) { free(alloca(4)); } // error: InvalidFree
give_back();
// %%
void fill(void) { for (;;) alloca(0); } // error: LimitExceeded: `alloca`
fill();
// %%
void huge(void) { alloca(1 << 30); } // error: StackOverflow
huge();
