class Node:
    __slots__ = ("key", "left", "right")

    def __init__(self, key: int) -> None:
        self.key = key
        self.left: Node | None = None
        self.right: Node | None = None


def insert(node: Node | None, key: int) -> Node:
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
    else:
        node.right = insert(node.right, key)
    return node


def depths(node: Node | None, depth: int) -> int:
    if node is None:
        return 0
    return depth + depths(node.left, depth + 1) + depths(node.right, depth + 1)


def main() -> int:
    total, key = 0, 1
    for _ in range(40):
        root = None
        for _ in range(10000):
            key = key * 48271 % 2147483647
            root = insert(root, key)
        total += depths(root, 1)
    return total


print(main())
