int one = 1;
int two = one + 1; // error: TypeError: must be a constant
int main(void) { return two; }
