def sink(items: list[int], at: int, size: int) -> None:
    while 2 * at + 1 < size:
        child = 2 * at + 1
        if child + 1 < size and items[child + 1] > items[child]:
            child += 1
        if items[at] >= items[child]:
            return
        items[at], items[child] = items[child], items[at]
        at = child


def main() -> int:
    size, seed = 200000, 1
    items = [0] * size
    for i in range(size):
        seed = seed * 48271 % 2147483647
        items[i] = seed
    for at in range(size // 2 - 1, -1, -1):
        sink(items, at, size)
    for last in range(size - 1, 0, -1):
        items[0], items[last] = items[last], items[0]
        sink(items, 0, last)
    return items[1000] + items[size - 1000]


print(main())
