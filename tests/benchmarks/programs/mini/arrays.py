def count_primes(limit: int) -> int:
    composite, count = [False] * limit, 0
    for i in range(2, len(composite)):
        if composite[i]:
            continue
        count += 1
        for j in range(i * i, limit, i):
            composite[j] = True
    return count


def sorted_middle(size: int) -> int:
    items = [0] * size
    for i in range(size):
        items[i] = i * 7919 % 10007
    for i in range(1, size):
        item, j = items[i], i - 1
        while j >= 0 and items[j] > item:
            items[j + 1] = items[j]
            j -= 1
        items[j + 1] = item
    return items[size // 2]


print(count_primes(2000000), sorted_middle(6000))
