"""Gives a student the notebooks that they lack, then becomes their Jupyter server.

Usage: start_server.py COURSE_FOLDER [SERVER_OPTION...]

This runs as the student. Done by the hub, which is root, the copy would follow any link that a
student left in their home.
"""

import os
import sys
from pathlib import Path


def hand_out(course: Path, folder: Path) -> None:
    """Never replaces a file, since it may hold the student's work."""
    for original in course.rglob("*"):
        name = original.relative_to(course)
        copy = folder / name
        is_hidden = any(part.startswith((".", "_")) for part in name.parts)
        if original.is_file() and not is_hidden and not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            # A copy that a full disk cuts short must not pass for the notebook next time.
            partial = copy.with_name(f".{copy.name}.partial")
            partial.write_bytes(original.read_bytes())
            partial.replace(copy)


def main() -> None:
    course, *options = sys.argv[1:]
    # Whatever a student saves is for them alone to read.
    os.umask(0o077)
    try:
        hand_out(Path(course), Path.home() / "stackbook")
    except OSError as error:
        # A student whose disk is full needs the server in order to clear it.
        print(f"The course was not copied: {error}", file=sys.stderr)
    os.execv(sys.executable, [sys.executable, "-m", "jupyterhub.singleuser", *options])


if __name__ == "__main__":
    main()
