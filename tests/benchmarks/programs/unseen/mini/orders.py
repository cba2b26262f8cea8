def shortest(roads: list[list[int]], order: list[int], at: int, length: int) -> int:
    size = len(order)
    if at == size:
        return length + roads[order[size - 1]][order[0]]
    best = 1000000
    for i in range(at, size):
        town = order[i]
        order[i], order[at] = order[at], town
        found = shortest(roads, order, at + 1, length + roads[order[at - 1]][town])
        if found < best:
            best = found
        order[at], order[i] = order[i], town
    return best


def main() -> int:
    size, seed = 11, 1
    roads = [[0] * size for _ in range(size)]
    for row in roads:
        for town in range(size):
            seed = seed * 48271 % 2147483647
            row[town] = seed % 100
    return shortest(roads, list(range(size)), 1, 0)


print(main())
