// A plain C file has none of a notebook's freedoms.
int n;
n = 1; // error: SyntaxError: must be inside a function
int main(void) { return n; }
