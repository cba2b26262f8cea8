#ifndef TOKENS_H
#define TOKENS_H

struct token {
    char kind;
    double number;
};

extern struct token token;
void start(const char *text);
void advance(void);
#endif
