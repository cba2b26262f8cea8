"""Times Stackbook beside its peers, checks that their outputs agree, and prints the ratios."""

import argparse
import sys

from benchmarks import (
    commands,
    extremes,
    in_browsers,
    large_heap,
    latency,
    library,
    memory,
    pictures,
    programs_in_chromium,
    redefinition,
    several_files,
    stepper,
    variations,
    whole_programs,
)
from benchmarks.measuring import WrongResult

SECTIONS = {
    "mini": whole_programs.mini,
    "c": whole_programs.c,
    "variations": variations.measure,
    "chromium": programs_in_chromium.measure,
    "latency": latency.measure,
    "pictures": pictures.measure,
    "stepper": stepper.measure,
    "large-heap": large_heap.measure,
    "commands": commands.measure,
    "redefinition": redefinition.measure,
    "several-files": several_files.measure,
    "library": library.measure,
    "extremes": extremes.measure,
    "memory": memory.measure,
    "browser": in_browsers.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="tests/benchmarks/run", description=__doc__)
    parser.add_argument("section", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default, all")
    sections = parser.parse_args().section or list(SECTIONS)
    if unknown := [name for name in sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}; there are {', '.join(SECTIONS)}")
    for name in sections:
        try:
            print(SECTIONS[name](), flush=True)
        except WrongResult as error:
            sys.exit(f"{name}: {error}")


if __name__ == "__main__":
    main()
