int main(void) {
    return half(4); // error: NameError: Add the prototype `double half(int);`
}

double half(int n) { return n / 2.0; }
