// %% Each function checks every byte that it touches.
char four[4], open_ended[2] = {'a', 'b'}, *literal = "text", *nothing = NULL;
// %%
strcpy(four, "four"); // error: OutOfBounds
// %%
strcpy(four, "abc");
strcat(four, "d"); // error: OutOfBounds
// %%
strncpy(four, "a", 5); // error: OutOfBounds
// %%
sprintf(four, "%d", 1000); // error: OutOfBounds
// %%
strlen(open_ended); // error: OutOfBounds
// %%
strcmp(open_ended, "ab"); // error: OutOfBounds
// %%
strchr(open_ended, 'z'); // error: OutOfBounds
// %%
char digit = '7';
atoi(&digit); // error: OutOfBounds
// %%
memset(four, 0, -1); // error: OutOfBounds
// %%
strtok(literal, "x"); // error: ReadOnly
// %%
puts(nothing); // error: NullPointer
// %%
atoi(nothing); // error: NullPointer
// %%
char *unset = malloc(8);
strcat(unset, "x"); // error: Uninitialized
// %%
memcmp(unset, "abc", 3); // error: Uninitialized
// %%
free(unset);
strspn(unset, "a"); // error: UseAfterFree
// %% It touches no more than it needs.
strncmp(open_ended, "ab", 2) + (strchr(open_ended, 'b') - open_ended)
// value: 1
// %%
char shifted[] = "abcdef";
memcpy(shifted + 1, shifted, 3); // warning: overlap
// %%
int order(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }
qsort(shifted, 50, 1, order); // error: OutOfBounds
