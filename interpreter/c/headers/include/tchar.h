// A character of text, which is one byte here.
typedef char TCHAR;
typedef char _TCHAR;
// Text of such characters.
#define _T(text) text
// The function of that name for such characters.
#define _tmain main
#define _tprintf printf
