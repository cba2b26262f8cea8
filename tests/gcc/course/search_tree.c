#include <stdio.h>
#include <stdlib.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct tree {
    int key;
    struct tree *left, *right;
} Tree;

Tree *insert(Tree *root, int key) {
    if (root == NULL) {
        root = malloc(sizeof(Tree));
        root->key = key;
        root->left = root->right = NULL;
    } else if (key < root->key)
        root->left = insert(root->left, key);
    else if (key > root->key)
        root->right = insert(root->right, key);
    return root;
}

Tree *delete(Tree *root, int key) {
    if (!root) return NULL;
    if (key < root->key) root->left = delete(root->left, key);
    else if (key > root->key) root->right = delete(root->right, key);
    else if (root->left && root->right) {
        Tree *next = root->right;
        while (next->left) next = next->left;
        root->key = next->key;
        root->right = delete(root->right, next->key);
    } else {
        Tree *child = root->left ? root->left : root->right;
        free(root);
        return child;
    }
    return root;
}

int height(Tree *root) { return root ? 1 + MAX(height(root->left), height(root->right)) : 0; }

void sideways(Tree *root, int depth) {
    if (!root) return;
    sideways(root->right, depth + 1);
    printf("%*s%d\n", depth * 4, "", root->key);
    sideways(root->left, depth + 1);
}

int main(void) {
    Tree *root = NULL, *queue[32];
    int front = 0, back = 0;
    srand(2024);
    for (int i = 0; i < 15; i++) root = insert(root, rand() % 100);
    root = delete(root, root->key);
    sideways(root, 0);
    for (queue[back++] = root; front < back; front++) {
        printf("%d ", queue[front]->key);
        if (queue[front]->left) queue[back++] = queue[front]->left;
        if (queue[front]->right) queue[back++] = queue[front]->right;
    }
    printf("\nheight %d\n", height(root));
    while (root) root = delete(root, root->key);
    return EXIT_SUCCESS;
}
