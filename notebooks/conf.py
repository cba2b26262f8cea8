"""Builds the course as a site: `sphinx-build notebooks dist/site`. See docs/publishing.md."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

project = "Stackbook"
html_title = "How programs use memory"
html_theme = "sphinx_book_theme"
html_theme_options = {
    "pygments_light_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
    # The theme would credit "Author name not set".
    "footer_content_items": [],
}
html_show_copyright = False
html_static_path = ["publishing/site.css"]
html_css_files = ["site.css"]
templates_path = ["publishing"]

extensions = ["myst_nb"]
exclude_patterns = ["README.md", "**.ipynb_checkpoints"]

# The saved outputs are published as they are, so building needs no kernel.
nb_execution_mode = "off"
# Pictures and reports say "cell 9, line 1", so a reader needs both numbers.
nb_number_source_lines = True

SENTENCE = re.compile(r"(?:warning \(\w+\)|= help): [^<\n]*")


def number_cells(_app: Sphinx, page: nodes.document) -> None:
    for cell in page.findall(nodes.container):
        if count := cell.get("exec_count"):
            cell.insert(0, nodes.paragraph(text=f"cell {count}", classes=["cell-number"]))


def set_language(app: Sphinx, name: str, _template: str, context: dict[str, Any], _: Any) -> None:
    context["language"] = app.env.metadata.get(name, {}).get("lang", context["language"])


def fit_listings(
    _: Sphinx, _name: str, _template: str, context: dict[str, Any], _page: Any
) -> None:
    """A warning's sentences wrap, and keys can scroll whatever does not."""
    body = SENTENCE.sub(r'<span class="sentence">\g<0></span>', context.get("body", ""))
    context["body"] = body.replace("<pre>", '<pre tabindex="0">')


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", number_cells)
    app.connect("html-page-context", set_language)
    app.connect("html-page-context", fit_listings)
