def larger(a: int, b: int) -> int:
    return a if a > b else b


def main() -> int:
    capacity = 10000
    best = [0] * (capacity + 1)
    for item in range(1, 1201):
        weight, worth = item * 37 % 211 + 1, item * 91 % 503
        for room in range(capacity, weight - 1, -1):
            best[room] = larger(best[room], best[room - weight] + worth)
    return best[capacity]


print(main())
