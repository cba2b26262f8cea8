int mian(void) { return 0; } // error: NameError: no `main`
