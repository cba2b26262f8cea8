from typing import Any


class Tree:
    __slots__ = ("body", "kind", "left", "name", "right", "value")

    def __init__(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self, name, value)


class Scope:
    __slots__ = ("name", "outer", "value")

    def __init__(self, name: str, value: int, outer: "Scope | None") -> None:
        self.name = name
        self.value = value
        self.outer = outer


def build(depth: int) -> Tree:
    if depth == 0:
        return Tree(kind="name", name="x")
    if depth == 1:
        return Tree(kind="number", value=3)
    if depth % 4 == 0:
        return Tree(kind="let", name="y", value=build(depth - 2), body=build(depth - 1))
    kind = "times" if depth % 2 == 0 else "plus"
    return Tree(kind=kind, left=build(depth - 1), right=build(depth - 2))


def find(scope: Any, name: str) -> Any:
    return scope.value if scope.name == name else find(scope.outer, name)


def evaluate(tree: Any, scope: Scope) -> Any:
    if tree.kind == "number":
        return tree.value
    if tree.kind == "name":
        return find(scope, tree.name)
    if tree.kind == "let":
        return evaluate(tree.body, Scope(tree.name, evaluate(tree.value, scope), scope))
    left, right = evaluate(tree.left, scope), evaluate(tree.right, scope)
    return (left + right if tree.kind == "plus" else left * right) % 10007


tree, total = build(15), 0
for x in range(2500):
    total += evaluate(tree, Scope("x", x, None))
print(total)
