from collections.abc import Callable

Step = Callable[[int], int]


def counter(step: int) -> Callable[[], int]:
    count = 0

    def tick():  # type: ignore[no-untyped-def]  # annotations would be evaluated on each call
        nonlocal count
        count += step
        return count

    return tick


def compose(f: Step, g: Step) -> Step:
    return lambda x: f(g(x))


def main() -> int:
    total = 0
    for i in range(400000):
        tick = counter(i % 7)
        both = compose(lambda x: x + tick(), lambda x: x * 2)  # noqa: B023
        for j in range(5):
            total += both(j)
    return total


print(main())
