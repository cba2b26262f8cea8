"""Timing things fairly, and checking that they did their work."""

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


class WrongResult(Exception):
    """A time means nothing unless the result was right."""


@dataclass
class Timed:
    seconds: float
    output: str

    def showing(self, text: str) -> "Timed":
        if text not in self.output:
            raise WrongResult(f"expected {text!r} in {self.output[:2000]!r}")
        return self


Trial = Callable[[], Timed]


def interleaved(trials: Sequence[Trial], rounds: int) -> list[Timed]:
    """Each trial's median run. They take turns, so that a noisy moment is shared by all."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [median(runs) for runs in zip(*results, strict=True)]


def repeated(trial: Trial, rounds: int) -> Timed:
    return interleaved([trial], rounds)[0]


def median(runs: Sequence[Timed]) -> Timed:
    return Timed(statistics.median(run.seconds for run in runs), runs[-1].output)


def agreeing(name: str, results: Sequence[Timed]) -> list[float]:
    """The times of runs that must all have printed the same words."""
    if len({tuple(result.output.split()) for result in results}) != 1 or not results[0].output:
        raise WrongResult(f"{name} printed {[result.output[:200] for result in results]}")
    return [result.seconds for result in results]


def process(*command: str | Path, stdin: str = "") -> Timed:
    """Runs a whole process, which must succeed."""
    start = time.perf_counter()
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        raise WrongResult(f"{command} exited with {done.returncode}: {done.stderr}")
    return Timed(seconds, done.stdout)
