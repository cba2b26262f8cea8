int main(void);
{ return 0; } // error: SyntaxError: remove the `;`
