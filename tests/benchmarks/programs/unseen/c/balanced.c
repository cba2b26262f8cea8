#include <stdio.h>
#include <stdlib.h>

typedef struct Node {
    int key, height;
    struct Node *left, *right;
} Node;

static int height(const Node *node) { return node == NULL ? 0 : node->height; }

static Node *measured(Node *node) {
    int left = height(node->left), right = height(node->right);
    node->height = 1 + (left > right ? left : right);
    return node;
}

static Node *turn_right(Node *node) {
    Node *top = node->left;
    node->left = top->right;
    top->right = measured(node);
    return measured(top);
}

static Node *turn_left(Node *node) {
    Node *top = node->right;
    node->right = top->left;
    top->left = measured(node);
    return measured(top);
}

static Node *insert(Node *node, int key) {
    if (node == NULL) {
        node = calloc(1, sizeof *node);
        node->key = key;
    } else if (key < node->key) {
        node->left = insert(node->left, key);
    } else if (key > node->key) {
        node->right = insert(node->right, key);
    }
    int lean = height(node->left) - height(node->right);
    if (lean > 1) {
        if (key > node->left->key) node->left = turn_left(node->left);
        return turn_right(node);
    }
    if (lean < -1) {
        if (key < node->right->key) node->right = turn_right(node->right);
        return turn_left(node);
    }
    return measured(node);
}

static int release(Node *node) {
    if (node == NULL) return 0;
    int heights = node->height + release(node->left) + release(node->right);
    free(node);
    return heights;
}

int main(void) {
    unsigned seed = 11;
    int total = 0;
    for (int round = 0; round < 60; round++) {
        Node *root = NULL;
        for (int i = 0; i < 5000; i++) {
            seed = seed * 1664525u + 1013904223u;
            root = insert(root, (int)(seed >> 12));
        }
        total += release(root);
    }
    printf("%d\n", total);
    return 0;
}
