#also stdio.h tchar.h size_t NULL
