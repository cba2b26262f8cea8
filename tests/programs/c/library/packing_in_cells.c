// %% A layout that would be wrong is refused.
struct member { char c; int n __attribute__((packed)); }; // error: Unsupported: `packed`
// %%
struct __attribute__((packed)) flags { char c; int n : 3; }; // error: Unsupported: bit-fields
// %%
int spaced __attribute__((aligned(64))); // error: Unsupported: `aligned`
// %%
#pragma pack(3) // error: SyntaxError: 1, 2, 4
// %% Packing a struct again makes a new type.
struct pair { int n; char c; } old = {1, 2};
// %%
#pragma pack(1)
// %%
struct pair { int n; char c; };
printf("%zu %zu\n", sizeof old, sizeof(struct pair)); // expect: 8 5
