"""A Sphinx extension that puts links to JupyterLite and the playground under each page's title."""

from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx


def add_buttons(app: Sphinx, page: nodes.document, name: str) -> None:
    top = "../" * name.count("/")
    is_notebook = app.env.doc2path(name).suffix == ".ipynb"
    live = f"{top}lite/lab/index.html" + (f"?path={quote(name)}.ipynb" if is_notebook else "")
    links = [
        (live, "Run this lecture live" if is_notebook else "Open the notebooks live"),
        (f"{top}play/", "Playground"),
    ]
    buttons = "".join(f'<a class="live-button" href="{to}">{label}</a>' for to, label in links)
    row = nodes.raw(text=f'<p class="live-buttons">{buttons}</p>', format="html")
    title = next(page.findall(nodes.title), None)
    if title is None:
        page.insert(0, row)
    else:
        title.parent.insert(title.parent.index(title) + 1, row)


def add_style(app: Sphinx) -> None:
    app.config.html_static_path.append(str(Path(__file__).with_name("static")))
    app.add_css_file("live_buttons.css")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", add_style)
    app.connect("doctree-resolved", add_buttons)
    return {"parallel_read_safe": True}
