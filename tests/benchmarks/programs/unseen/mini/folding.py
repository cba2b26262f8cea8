from collections.abc import Callable
from typing import Any


def upto(low: int, high: int) -> Any:
    return None if low > high else (low, upto(low + 1, high))


def mapped(f: Callable[[int], int], items: Any) -> Any:
    return None if items is None else (f(items[0]), mapped(f, items[1]))


def keep(wanted: Callable[[int], bool], items: Any) -> Any:
    if items is None:
        return None
    return (items[0], keep(wanted, items[1])) if wanted(items[0]) else keep(wanted, items[1])


def fold(f: Callable[[int, int], int], total: int, items: Any) -> int:
    return total if items is None else fold(f, f(total, items[0]), items[1])


def turn(step: int) -> int:
    scaled = mapped(lambda x: x * step + 1, upto(1, 200))
    return fold(lambda total, x: total + x, 0, keep(lambda x: x % 3 != 0, scaled))


print(sum(turn(step) for step in range(1, 6001)))
