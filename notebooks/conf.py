"""Builds the course as a site: `sphinx-build notebooks dist/site`. See docs/publishing.md."""

project = "Stackbook"
html_title = "How programs use memory"
html_theme = "sphinx_book_theme"
html_show_copyright = False
html_static_path = ["site.css"]
html_css_files = ["site.css"]

extensions = ["myst_nb"]
exclude_patterns = ["README.md", "**.ipynb_checkpoints"]

# The saved outputs are published as they are, so building needs no kernel.
nb_execution_mode = "off"
