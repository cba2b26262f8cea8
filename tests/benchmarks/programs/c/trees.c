#include <stdio.h>
#include <stdlib.h>

struct node {
    int key;
    struct node *left, *right;
};

static struct node *insert(struct node *node, int key) {
    if (node == NULL) {
        node = malloc(sizeof *node);
        node->key = key;
        node->left = node->right = NULL;
    } else if (key < node->key) {
        node->left = insert(node->left, key);
    } else {
        node->right = insert(node->right, key);
    }
    return node;
}

static long release(struct node *node, int depth) {
    if (node == NULL) return 0;
    long total = depth + release(node->left, depth + 1) + release(node->right, depth + 1);
    free(node);
    return total;
}

int main(void) {
    long total = 0, key = 1;
    for (int round = 0; round < 30; round++) {
        struct node *root = NULL;
        for (int i = 0; i < 10000; i++) {
            key = key * 48271 % 2147483647;
            root = insert(root, (int)key);
        }
        total += release(root, 1);
    }
    printf("%ld\n", total);
    return 0;
}
