class Entry:
    __slots__ = ("key", "next", "times")

    def __init__(self, key: int, following: "Entry | None") -> None:
        self.key = key
        self.times = 1
        self.next = following


def count(table: list[Entry | None], key: int) -> int:
    at = key % len(table)
    entry = table[at]
    while entry is not None:
        if entry.key == key:
            entry.times += 1
            return entry.times
        entry = entry.next
    table[at] = Entry(key, table[at])
    return 1


def main() -> int:
    seed, total = 1, 0
    for _ in range(20):
        table: list[Entry | None] = [None] * 1021
        for _ in range(100000):
            seed = seed * 48271 % 2147483647
            total += count(table, seed % 5000)
    return total


print(main())
