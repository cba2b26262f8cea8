// %%
#define STEP 1
int early(void) { static int calls; return ++calls * STEP; }
#undef STEP
#define STEP 2
int late(void) { return STEP; }
// %% A definition that the cell did not leave behind follows nothing.
#define STEP 3
// remark: Brought `late` up to date.
// %% The last definition stands.
#undef STEP
// no remark
// %% A static local is not the variable of its name.
double calls;
// no remark
// %%
early() * 10 + late() // value: 13
