"""Stackbook reports each classic memory bug by its name and at its line."""

import re

import pytest

from gcc.bug_table import BUGS, PAGE
from harness.program import stackbook


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: bug.path.stem)
def test_the_bug_is_caught(bug):
    assert bug.stackbook_verdict() != "missed", stackbook("run", bug.path).stderr


def test_the_table_lists_every_bug():
    listed = re.findall(r"\[(.+)\]\(\.\./tests/gcc/bugs/(.+?)\)", PAGE.read_text())
    assert sorted(listed) == sorted((bug.title, bug.path.name) for bug in BUGS)
