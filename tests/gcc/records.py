"""Generates C programs that fill random structs, packed and not, and print their bytes."""

import random

WIDTHS = {"char": 8, "short": 16, "int": 32, "long long": 64}
PRELUDE = """#include <stdio.h>
void dump(const void *bytes, int size, int alignment) {
    printf("%d %d ", size, alignment);
    for (int i = 0; i < size; i++) printf("%02x", ((const unsigned char *)bytes)[i]);
    puts("");
}
"""


def program(seed: int, records: int) -> str:
    choices = random.Random(seed)
    parts = [record(choices, f"r{number}") for number in range(records)]
    declarations, uses = ("".join(part) for part in zip(*parts, strict=True))
    return f"{PRELUDE}{declarations}int main(void) {{\n{uses}}}\n"


def record(choices: random.Random, name: str) -> tuple[str, str]:
    """A static variable's declaration, and statements that set and print it."""
    members, uses = ["char first;"], []
    for number in range(choices.randint(1, 6)):
        base, most = choices.choice(list(WIDTHS.items()))
        kind = f"{choices.choice(['signed', 'unsigned'])} {base}"
        if choices.random() < 0.15:
            members.append(f"{kind} : {choices.choice([0, choices.randint(1, most)])};")
            continue
        width = f" : {choices.randint(1, most)}" if choices.random() < 0.7 else ""
        members.append(f"{kind} m{number}{width} {attribute(choices, 0.1)};")
        member = f"{name}.m{number}"
        uses.append(f"{member} = noise *= 0x5851f42d4c957f2d; {member} ^= {member} >> 1;")
        uses.append(f'printf("%lld %lld\\n", (long long){member}, (long long)(~{member} + 1U));')
    keyword = "union" if choices.random() < 0.1 else "struct"
    packing = choices.choice(["", "", "", 1, 2, 4, 8])
    declaration = f"{keyword} {{ {' '.join(members)} }} {attribute(choices, 0.5)} {name};"
    uses.insert(0, f"unsigned long long noise = {choices.getrandbits(63) | 1};")
    uses.append(f"dump(&{name}, sizeof {name}, _Alignof(typeof({name})));")
    return f"#pragma pack({packing})\n{declaration}\n", "{\n" + "\n".join(uses) + "\n}\n"


def attribute(choices: random.Random, chance: float) -> str:
    words = choices.choice(["packed", "packed", "aligned(2)", "aligned(16)", "packed, aligned(4)"])
    return f"__attribute__(({words}))" if choices.random() < chance else ""
