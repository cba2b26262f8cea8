// Visual Studio's name for an integer type.
#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
// Visual Studio's word for inline.
#define __forceinline inline
// A word of Visual Studio's that changes nothing here.
#define __cdecl /**/
#define __stdcall /**/
#define __fastcall /**/
#define WINAPI /**/
#define __declspec(what)
#define __pragma(what)
