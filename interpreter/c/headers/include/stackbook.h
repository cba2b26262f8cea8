// Draws memory as it is now. `show(a, b, "caption")` draws only what `a` and `b` reach.
void show(void);
