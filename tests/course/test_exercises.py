"""Each exercise's check accepts its solution, and refuses the starting code and wrong answers."""

import re
from itertools import pairwise

import pytest

from course.notebooks import NOTEBOOKS, has_tag, read
from course.wrong_answers import WRONG_ANSWERS

PRAISE = ("Correct!\n", "정답입니다!\n")


def wrong_answers(solution):
    name = re.search(r"(\w+)\(", solution)[1]
    assert len(WRONG_ANSWERS[name]) >= 3
    for answer in WRONG_ANSWERS[name]:
        if isinstance(answer, list):
            edits, answer = answer, solution
            for right, wrong in edits:
                assert right in answer
                answer = answer.replace(right, wrong)
        yield answer


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_each_check_accepts_only_the_solution(path, start_kernel):
    notebook = read(path)
    kernel = start_kernel(notebook.metadata.kernelspec.language)
    kernel.run("%formats text")
    solved = 0
    for cell, following in pairwise(notebook.cells):
        if cell.cell_type == "code":
            kernel.run(cell.source)
        if not has_tag(cell, "exercise"):
            continue
        assert has_tag(following, "solution") and following.source.startswith("<details>")
        (solution,) = re.findall(r"```\w+\n(.*?)```", following.source, re.DOTALL)
        start, check = re.split(r"^(?=\w+ check_\d)", cell.source, flags=re.MULTILINE)
        call = check.splitlines()[-1].removeprefix("// ")

        for answer in [start, *wrong_answers(solution)]:
            # An answer that does not compile would say nothing about the check.
            kernel.run(f"{answer}\n{check}")
            outcome = kernel.execute(f"%%try\n{call}")
            assert outcome.error and outcome.stdout == "", f"{cell.id} accepts {answer}"

        kernel.run(f"{solution}\n{check}")
        outcome = kernel.run(call)
        assert outcome.stdout in PRAISE and outcome.stderr == ""
        solved += 1
    assert solved >= 2
