"""Generates C programs that print the types and values of random expressions.

No expression has undefined behaviour, given that signed overflow wraps.
"""

import random

INTEGER_TYPES = [
    "_Bool",
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "long long",
    "unsigned long long",
]
REAL_TYPES = ["float", "double", "long double"]
BIT_FIELDS = {"narrow": "int narrow : 5", "plain": "unsigned plain : 11", "flag": "_Bool flag : 1"}
COMPARISONS = ["==", "!=", "<", "<=", ">", ">=", "&&", "||"]

TYPE_NAMES = ", ".join(f'{name}: "{name}"' for name in INTEGER_TYPES + REAL_TYPES)
PRELUDE = f"""#include <stdio.h>
#define TYPE(e) _Generic(e, {TYPE_NAMES})
#define INTEGER(e) printf("line %d: %s %lld\\n", __LINE__, TYPE(e), (long long)(e))
#define REAL(e) real(__LINE__, TYPE(e), e)
void real(int line, const char *type, long double x) {{
    printf(x == x ? "line %d: %s %La\\n" : "line %d: %s nan\\n", line, type, x);
}}
double bounded(double x) {{ return x > -1e9 && x < 1e9 ? x : 0; }}
struct {{ {"; ".join(BIT_FIELDS.values())}; }} bits = {{-3, 2000, 1}};
"""


def program(seed: int, statements: int) -> str:
    generator = Generator(seed)
    lines = generator.declarations() + [generator.statement() for _ in range(statements)]
    return PRELUDE + "int main(void) {\n" + "\n".join(lines) + "\n}\n"


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.integers = [f"i{index}" for index in range(len(INTEGER_TYPES))]
        self.reals = [f"r{index}" for index in range(len(REAL_TYPES))]

    def declarations(self) -> list[str]:
        integers = zip(INTEGER_TYPES, self.integers, strict=True)
        reals = zip(REAL_TYPES, self.reals, strict=True)
        return [
            *(f"{self.pick('', 'static ')}{t} {name} = {self.literal()};" for t, name in integers),
            *(f"{t} {name} = {self.real_literal()};" for t, name in reals),
        ]

    def statement(self) -> str:
        target = self.pick(*self.integers, *(f"bits.{name}" for name in BIT_FIELDS))
        shown, real = f"INTEGER(+{target});", self.pick(*self.reals)
        match self.random.randrange(10):
            case 0:
                return f"{target} {self.operation(2, assign='=')}; {shown}"
            case 1:
                step = self.pick(f"{target}++", f"--{target}", f"({target} = {self.integer(2)})")
                return f"INTEGER(+{step}); {shown}"
            case 2:
                return f"{real} {self.pick(*'+-*')}= bounded({self.real(2)}); REAL({real});"
            case 3 | 4:
                return f"REAL({self.real(3)});"
            case _:
                return f"INTEGER({self.integer(4)});"

    def integer(self, depth: int) -> str:
        if depth == 0:
            field = f"(+bits.{self.pick(*BIT_FIELDS)})"
            return self.pick(
                self.literal(), self.literal(), field, *self.random.sample(self.integers, 3)
            )
        below = self.random.randrange(depth) if self.random.random() < 0.3 else depth - 1
        match self.random.randrange(10):
            case 0:
                return f"({self.pick(*'-+~!')}{self.integer(below)})"
            case 1:
                return f"(({self.pick(*INTEGER_TYPES)}){self.integer(below)})"
            case 2:
                return f"({self.any(below)} ? {self.integer(below)} : {self.integer(below)})"
            case 3:
                return f"({self.any(below)} {self.pick(*COMPARISONS)} {self.any(below)})"
            case 4:
                return f"(({self.pick('int', 'long')})bounded({self.real(below)}))"
            case _:
                return f"({self.integer(below)} {self.operation(below)})"

    def operation(self, depth: int, assign: str = "") -> str:
        """An integer operator and a right operand that is safe for it."""
        operator = self.pick(*"+-*/%&|^", "<<", ">>")
        operand = self.integer(depth)
        if operator in "/%":
            operand = f"({self.pick('', '-')}(({operand} & 1023) + 2))"
        elif operator in ("<<", ">>"):
            operand = f"({operand} & 31)"
        return f"{operator}{assign} {operand}"

    def real(self, depth: int) -> str:
        if depth == 0:
            return self.pick(self.real_literal(), *self.reals)
        match self.random.randrange(6):
            case 0:
                return f"(({self.pick(*REAL_TYPES)}){self.any(depth - 1)})"
            case 1:
                return f"({self.any(depth - 1)} ? -{self.real(depth - 1)} : {self.any(depth - 1)})"
            case _:
                return f"({self.any(depth - 1)} {self.pick(*'+-*/')} {self.real(depth - 1)})"

    def any(self, depth: int) -> str:
        return self.real(depth) if self.random.random() < 0.25 else self.integer(depth)

    def literal(self) -> str:
        edge = 1 << self.random.choice([0, 1, 3, 7, 8, 15, 16, 31, 32, 62])
        value = self.random.choice([edge - 1, edge, edge + 1, self.random.randrange(2 * edge)])
        text = self.pick(str(value), hex(value), f"0{value:o}")
        return f"({self.pick('', '', '-')}{text}{self.pick('', '', '', 'u', 'L', 'ul', 'LL')})"

    def real_literal(self) -> str:
        value = self.random.uniform(0.1, 10) * 10 ** self.random.randrange(-3, 6)
        return f"{value!r}{self.pick('', 'f', 'L')}"

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)
