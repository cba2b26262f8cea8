// %%
char *start = sbrk(0);
sbrk(100);
free(malloc(1 << 20));
sbrk(20) == start + 100 && start[119] == 0 // value: 1
// %%
start[120] = 1; // error: OutOfBounds
// %%
start[60] = 1;
sbrk(-70);
start[60] // error: OutOfBounds
// %%
sbrk(70);
start[60] // value: '\0'
// %%
free(start); // error: InvalidFree: `sbrk` or `mmap`
// %%
sbrk(-1000) == (void *)-1 && sbrk(1 << 30) == (void *)-1 && errno == ENOMEM // value: 1
// %%
// Once `malloc` has taken the room after the break, the break goes on from elsewhere.
void *large = malloc(5 << 20);
char *moved = sbrk(8);
moved != start + 120 && sbrk(0) == moved + 8 && start[0] + moved[7] == 0 // value: 1
// %%
int *page = mmap(NULL, 10, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
page[1023] // value: 0
// %%
page[1024] // error: OutOfBounds
// %%
munmap(page, 10);
*page // error: UseAfterFree
// %%
munmap(aligned_alloc(4096, 4096), 4096); // error: InvalidFree: came from `malloc`
// %%
mmap(start, 10, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0); // error: Unsupported
