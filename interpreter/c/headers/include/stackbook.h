// Draws memory as it is now.
void show(void);
