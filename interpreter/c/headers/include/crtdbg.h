// A flag of _CrtSetDbgFlag.
#define _CRTDBG_ALLOC_MEM_DF 0x01
#define _CRTDBG_LEAK_CHECK_DF 0x20
// Does nothing, because leaks are always reported here.
int _CrtSetDbgFlag(int flags) {
    return 0;
}
int _CrtDumpMemoryLeaks(void) {
    return 0;
}
