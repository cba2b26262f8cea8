def reach(text: str, left: int, right: int) -> int:
    while left >= 0 and right < len(text) and text[left] == text[right]:
        left -= 1
        right += 1
    return right - left - 1


def main() -> int:
    seed, total, letters = 1, 0, "aab"
    for _ in range(2000):
        text = ""
        for _ in range(300):
            seed = seed * 48271 % 2147483647
            text += letters[seed % 3]
        for at in range(len(text)):
            total += reach(text, at, at) + reach(text, at, at + 1)
    return total


print(main())
