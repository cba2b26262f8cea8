def root(parents: list[int], item: int) -> int:
    if parents[item] != item:
        parents[item] = root(parents, parents[item])
    return parents[item]


def main() -> int:
    size, seed, joined = 20000, 1, 0
    for _ in range(40):
        parents, sizes = list(range(size)), [1] * size
        for _ in range(2 * size):
            seed = seed * 48271 % 2147483647
            a, b = root(parents, seed % size), root(parents, seed // size % size)
            if a == b:
                continue
            if sizes[a] < sizes[b]:
                parents[a] = b
                sizes[b] += sizes[a]
            else:
                parents[b] = a
                sizes[a] += sizes[b]
            joined += 1
    return joined


print(main())
