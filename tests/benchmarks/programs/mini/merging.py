from typing import Any


class Link:
    __slots__ = ("rest", "value")

    def __init__(self, value: int, rest: "Link | None") -> None:
        self.value = value
        self.rest = rest


def merge(a: Any, b: Any) -> Any:
    first = last = Link(0, None)
    while a is not None and b is not None:
        if a.value <= b.value:
            last.rest = a
            a = a.rest
        else:
            last.rest = b
            b = b.rest
        last = last.rest
    last.rest = b if a is None else a
    return first.rest


def sort(items: Any, size: int) -> Any:
    if size == 1:
        return Link(items.value, None)
    middle = items
    for _ in range(size // 2):
        middle = middle.rest
    return merge(sort(items, size // 2), sort(middle, size - size // 2))


def main() -> int:
    seed, total = 1, 0
    for _ in range(60):
        items = None
        for _ in range(10000):
            seed = seed * 48271 % 2147483647
            items = Link(seed, items)
        total += sort(items, 10000).value
    return total


print(main())
