// %% As in gcc, a packing that makes no sense is passed over.
#pragma pack(3) // warning: 1, 2, 4
// %% Packing a struct again makes a new type.
struct pair { int n; char c; } old = {1, 2};
// %%
#pragma pack(1)
// %%
struct pair { int n; char c; };
printf("%zu %zu\n", sizeof old, sizeof(struct pair)); // expect: 5 5
