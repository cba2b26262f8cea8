"""Makes a site of a folder of notebooks and of what `kernel/browser/build` has built."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
COURSE = HERE.parents[1] / "notebooks"
TARGET = HERE.parents[1] / os.environ.get("CARGO_TARGET_DIR", "target")
BUILT = Path(os.environ.get("STACKBOOK_WEB", TARGET / "web")).resolve()
# These make the pages, and are of no use to someone who runs the notebooks.
SETTINGS = {"conf.py", "index.md", "publishing", "quarto.yml"}
INDEX = "# {title}\n\n```{{toctree}}\n:glob:\n:maxdepth: 1\n\n**\n```\n"


def copy(notebooks: Path, to: Path, site: Path, left_out: set[str]) -> Path:
    """Hidden files are never published."""

    def ignored(folder: str, names: list[str]) -> list[str]:
        unwanted = {"__pycache__"} | (left_out if Path(folder) == notebooks else set())
        return [it for it in names if it[0] == "." or it in unwanted or Path(folder, it) == site]

    return Path(shutil.copytree(notebooks, to, ignore=ignored))


def build_pages(source: Path, title: str, site: Path) -> None:
    added = [f"import sys; sys.path.append({str(HERE)!r})", "extensions += ['live_buttons']"]
    if not (source / "conf.py").exists():
        shutil.copy(COURSE / "conf.py", source)
        shutil.copytree(COURSE / "publishing", source / "publishing", dirs_exist_ok=True)
        added.append(f"project = html_title = {title!r}")
    with (source / "conf.py").open("a", encoding="utf-8") as settings:
        print("", *added, sep="\n", file=settings)
    if not any((source / f"index.{kind}").exists() for kind in ("md", "rst", "ipynb")):
        (source / "index.md").write_text(INDEX.format(title=title), "utf-8")
    cache = ["--doctree-dir", str(source.parent / "doctrees")]
    subprocess.run([sys.executable, "-m", "sphinx", "--quiet", *cache, source, site], check=True)


def build_lite(contents: Path, site: Path) -> None:
    (wheel,) = (BUILT / "wheel").glob("*.whl")
    empty = contents.parent / "lite"
    empty.mkdir()
    options = ["--no-sourcemaps", "--ignore-sys-prefix", "--output-dir", str(site)]
    options += ["--no-libarchive", "--log-level=WARN"]
    # By default it would also leave out a lecturer's lib/ and build/.
    options += [r"--LiteBuildConfig.ignore_contents=/\."]
    options += ["--contents", str(contents), f"--LiteBuildConfig.federated_extensions={wheel}"]
    command = [sys.executable, "-m", "jupyterlite_core", "build", *options]
    subprocess.run(command, cwd=empty, stdout=subprocess.DEVNULL, check=True)


def assemble(notebooks: Path, site: Path) -> None:
    if not any(notebooks.rglob("*.ipynb")):
        sys.exit(f"There are no notebooks in {notebooks}.")
    if site.exists() and any(site.iterdir()) and not (site / ".buildinfo").exists():
        sys.exit(f"{site} holds something other than a site. Move it away first.")
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        new = work / "site"
        build_pages(copy(notebooks, work / "source", site, set()), notebooks.name, new)
        build_lite(copy(notebooks, work / "contents", site, SETTINGS), new / "lite")
        shutil.copytree(BUILT / "play", new / "play")
        # Or else GitHub Pages leaves out the folders that start with an underscore.
        (new / ".nojekyll").touch()
        shutil.rmtree(site, ignore_errors=True)
        shutil.move(new, site)


if __name__ == "__main__":
    assemble(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
