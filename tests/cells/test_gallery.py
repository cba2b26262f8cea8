"""The figures in the manual are what their cells draw today."""

from xml.etree import ElementTree

import pytest

from cells.gallery import EXAMPLES, FOLDER


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_a_figure_is_current(example, tmp_path):
    drawn = example.draw(tmp_path)
    assert "No room" not in "".join(ElementTree.fromstring(drawn).itertext())
    saved = (FOLDER / f"{example.name}.svg").read_bytes()
    assert drawn == saved, "To draw it again: cd tests && python -m cells.gallery"


def test_every_figure_has_its_cell():
    assert sorted(path.stem for path in FOLDER.iterdir()) == sorted(it.name for it in EXAMPLES)
