"""nbconvert's settings for pages and slides. See docs/publishing.md."""

import re
from pathlib import Path
from typing import Any

from traitlets.config import Config

HERE = Path(__file__).resolve().parent
# The target of a Markdown link to a notebook on the same site.
LINK = re.compile(r"(\]\([^):]+)\.ipynb(?=[)#])")


def prepare(notebook: Any, resources: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    resources["language_code"] = notebook.metadata.get("lang", "en")
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(rf"\1{resources['output_extension']}", cell.source)
    return notebook, resources


def configure(settings: Config) -> None:
    settings.HTMLExporter.preprocessors = [prepare]
    settings.Highlight2HTML.extra_formatter_options = {"linenos": "inline"}
    settings.HTMLExporter.extra_template_paths = [str(HERE)]
    settings.HTMLExporter.template_file = "page.html.j2"
    settings.SlidesExporter.template_file = "slides.html.j2"
    settings.SlidesExporter.reveal_width = "1280"
    settings.SlidesExporter.reveal_height = "720"


# nbconvert gives this file its settings under the name `c`.
configure(globals()["c"])
