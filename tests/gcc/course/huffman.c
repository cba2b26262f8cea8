#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { int weight; unsigned char symbol; struct node *zero, *one; };
char codes[256][16];

int heavier_first(const void *a, const void *b) {
    return (*(struct node **)b)->weight - (*(struct node **)a)->weight;
}

void assign(struct node *n, const char *code) {
    char longer[16];
    if (n->zero == NULL) {
        strncpy(codes[n->symbol], code, sizeof codes[0] - 1);
        printf("'%c' %2d %s\n", n->symbol, n->weight, code);
        return;
    }
    snprintf(longer, sizeof longer, "%s0", code);
    assign(n->zero, longer);
    longer[strlen(code)]++;
    assign(n->one, longer);
}

int main(void) {
    const char *text = "a pointer to a pointer " "to a tree";
    int weights[256] = {0}, count = 0, made = 0;
    struct node nodes[64], *forest[32];
    char bits[256] = "";
    for (const char *c = text; *c; c++) weights[(int)*c]++;
    for (int c = 0; c < 256; c++)
        if (weights[c]) *(forest[count++] = &nodes[made++]) = (struct node){weights[c], c};
    for (; count > 1; count--) {
        qsort(forest, count, sizeof *forest, heavier_first);
        struct node *a = forest[count - 2], *b = forest[count - 1];
        nodes[made] = (struct node){a->weight + b->weight, 0, a, b};
        forest[count - 2] = nodes + made++;
    }
    assign(*forest, "");
    for (const char *c = text; *c; c++) strcat(bits, codes[(int)*c]);
    struct node *at = *forest;
    for (char *bit = bits; *bit; bit++)
        if (!(at = *bit == '1' ? at->one : at->zero)->zero) putchar(at->symbol), at = *forest;
    printf("\n%zu bits\n", strlen(bits));
}
