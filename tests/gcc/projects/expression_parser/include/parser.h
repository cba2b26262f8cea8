#ifndef PARSER_H
#define PARSER_H
#include "tokens.h"

double sum(void);
// The library has functions of these names too.
void error(const char *message);
int index(char kind);
#endif
