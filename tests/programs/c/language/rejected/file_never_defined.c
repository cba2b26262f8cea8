int helper(void);
int unused(void);

int main(void) {
    return helper(); // error: NameError: declared, but never defined
}
