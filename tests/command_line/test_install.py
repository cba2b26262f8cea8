"""`stackbook install`, `stackbook uninstall`, and the wheel."""

import json
import os
import subprocess
import sys
import venv
from contextlib import closing

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.paths import jupyter_data_dir

from course.notebooks import TOUR, executed, read
from harness.kernel import Kernel
from harness.program import REPOSITORY, binary, stackbook


def installed(data_folder):
    return sorted(path.name for path in (data_folder / "kernels").iterdir())


def test_both_kernels_are_installed_and_only_they_are_removed(tmp_path):
    data = tmp_path / "share/jupyter"
    (data / "kernels/another").mkdir(parents=True)
    stackbook("install", "--prefix", tmp_path).check_returncode()
    for name, title in (("stackbook", "Stackbook (Mini)"), ("stackbook-c", "Stackbook (C)")):
        spec = json.loads((data / "kernels" / name / "kernel.json").read_text())
        assert os.path.samefile(spec["argv"][0], binary())
        assert (spec["display_name"], spec["interrupt_mode"]) == (title, "message")
        assert spec["metadata"] == {"debugger": True}
        assert (data / "kernels" / name / "logo-64x64.png").read_bytes().startswith(b"\x89PNG")
    for _ in range(2):
        stackbook("uninstall", "--prefix", tmp_path).check_returncode()
        assert installed(data) == ["another"]


def test_the_default_place_is_where_jupyter_looks_for_the_user(tmp_path, monkeypatch):
    monkeypatch.delenv("JUPYTER_DATA_DIR")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    stackbook("install").check_returncode()
    assert installed(tmp_path / jupyter_data_dir()) == ["stackbook", "stackbook-c"]


def test_sys_prefix_is_the_active_environment(tmp_path, monkeypatch):
    venv.create(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    stackbook("install", "--sys-prefix").check_returncode()
    assert installed(tmp_path / "share/jupyter") == ["stackbook", "stackbook-c"]


def test_a_wheel_built_from_the_sdist_registers_kernels_that_run_the_tour(tmp_path, monkeypatch):
    python = [sys.executable, "-m"]
    subprocess.run([*python, "maturin", "sdist", "--out", tmp_path], cwd=REPOSITORY, check=True)
    subprocess.run(["tar", "--touch", "-xf", *tmp_path.glob("*.tar.gz")], cwd=tmp_path, check=True)
    (unpacked,) = tmp_path.glob("stackbook-*/")
    # The checkout's build has compiled the dependencies already.
    target = REPOSITORY / os.environ.get("CARGO_TARGET_DIR", "target")
    build = [*python, "maturin", "build", "--quiet", "--target-dir", target, "--out", tmp_path]
    subprocess.run(build, cwd=unpacked, check=True)
    prefix = tmp_path / "environment"
    venv.create(prefix)
    pip = [*python, "pip", "--python", prefix / "bin/python"]
    subprocess.run([*pip, "install", "--no-index", *tmp_path.glob("*.whl")], check=True)

    specs = KernelSpecManager(kernel_dirs=[str(prefix / "share/jupyter/kernels")])
    for language in ("mini", "c"):
        with closing(Kernel(language, tmp_path, kernel_spec_manager=specs)) as kernel:
            assert kernel.request("kernel_info_request", {})["language_info"]["name"] == language
    monkeypatch.setenv("JUPYTER_PATH", str(prefix / "share/jupyter"))
    assert executed(TOUR).cells == read(TOUR).cells

    (metadata,) = prefix.glob("lib/*/site-packages/stackbook-*.dist-info")
    assert "Bitstream" in (metadata / "licenses/kernel/pictures/fonts/LICENSE").read_text()


def test_the_stated_rust_version_is_enough_for_the_locked_crates():
    command = ["cargo", "metadata", "--locked", "--format-version=1"]
    packages = json.loads(subprocess.check_output(command, cwd=REPOSITORY))["packages"]
    needs = {
        package["name"]: tuple(map(int, package["rust_version"].split(".")[:2]))
        for package in packages
        if package["rust_version"]
    }
    stated = needs["stackbook"]
    assert {name: version for name, version in needs.items() if version > stated} == {}
    for page in ("README.md", "docs/install.md"):
        assert "Rust {}.{} ".format(*stated) in (REPOSITORY / page).read_text(encoding="utf-8")


def test_cargo_install_needs_no_package_name():
    """`cargo install --git` looks for binaries in every manifest outside hidden folders."""
    listed = subprocess.check_output(["git", "ls-files", "*Cargo.toml"], cwd=REPOSITORY, text=True)
    with_binaries = set()
    for manifest in listed.split():
        if "/." not in f"/{manifest}":
            command = ["cargo", "metadata", "--no-deps", "--format-version=1", "--manifest-path"]
            metadata = json.loads(subprocess.check_output([*command, REPOSITORY / manifest]))
            for package in metadata["packages"]:
                if any("bin" in target["kind"] for target in package["targets"]):
                    with_binaries.add(package["name"])
    assert with_binaries == {"stackbook"}
