class Tree:
    __slots__ = ("left", "right")

    def __init__(self, left: "Tree | None", right: "Tree | None") -> None:
        self.left = left
        self.right = right


def grow(depth: int) -> Tree:
    return Tree(None, None) if depth == 0 else Tree(grow(depth - 1), grow(depth - 1))


def count(tree: Tree) -> int:
    if tree.left is None:
        return 1
    return 1 + count(tree.left) + count(tree.right)  # type: ignore[arg-type]


kept = grow(16)
total = 0
for _ in range(2000):
    total += count(grow(10))
print(total + count(kept))
