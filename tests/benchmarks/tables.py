"""Results as Markdown."""

from collections.abc import Sequence


def table(title: str, method: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The first column names a row, and the others hold figures."""
    rule = ["---"] + ["---:"] * (len(header) - 1)
    lines = [f"| {' | '.join(cells)} |" for cells in (header, rule, *rows)]
    return "\n".join([f"### {title}", "", method, "", *lines, ""])


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{figure(seconds * 1000)} ms"


def times(ratio: float) -> str:
    return f"{figure(ratio)}x"


def figure(number: float) -> str:
    decimals = 2 if number < 1 else 1 if number < 10 else 0
    return f"{number:,.{decimals}f}"
