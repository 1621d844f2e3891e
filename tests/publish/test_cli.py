"""`costbook`, from a wheel, outside the checkout."""

import os
import subprocess
import sys

import pytest

from lib.publish.delivery import deliver
from tools.book import PAGES, ROOT


@pytest.fixture(scope="module")
def costbook(tmp_path_factory):
    installed = tmp_path_factory.mktemp("installed")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", installed, ROOT], check=True)
    assert (installed / "lib/_source/book/welcome.md").is_file()

    def run(folder, *arguments):
        return subprocess.run(
            [installed / "bin/costbook", *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(installed), "GITHUB_REPOSITORY": ""},
            capture_output=True,
            text=True,
        )

    return run


def test_help_and_version(costbook, tmp_path):
    assert "notebooks" in costbook(tmp_path, "--help").stdout
    assert costbook(tmp_path, "--version").stdout.startswith("costbook 1.")


@pytest.mark.parametrize("command", ["notebooks", "build"])
@pytest.mark.parametrize("path", ["file", "file/below", "", "damaged"])
def test_a_bad_path_gets_one_line(costbook, tmp_path, command, path):
    (tmp_path / "file").write_text("mine")
    (tmp_path / "damaged").mkdir()
    for purpose in ("site", "notebooks"):
        (tmp_path / f"damaged/.costbook-{purpose}.json").write_text("[1")
    result = costbook(tmp_path, command, path)
    assert result.returncode == 1
    assert len((result.stdout + result.stderr).splitlines()) == 1
    assert path in result.stderr


def test_notebooks_are_the_sites_own_and_a_students_is_kept(costbook, tmp_path, site):
    mine = tmp_path / "05-log-cost.ipynb"
    mine.write_text("my work")
    result = costbook(tmp_path, "notebooks", ".")
    assert result.returncode == 0, result.stderr
    assert "%] 06-softmax" in result.stdout
    assert "Kept 05-log-cost.ipynb" in result.stdout
    assert mine.read_text() == "my work"
    for name in (f"{page}.ipynb" for page in PAGES if page != "05-log-cost"):
        assert (tmp_path / name).read_bytes() == (site / "notebooks" / name).read_bytes(), name


def test_build_makes_the_site_beside_other_files(costbook, tmp_path, site):
    (tmp_path / "CNAME").write_text("mine")
    result = costbook(tmp_path, "build", ".")
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "CNAME").read_text() == "mine"
    assert "book/welcome.html" in (tmp_path / "index.html").read_text()
    tables = {path.name for path in tmp_path.glob("_demos/*")}
    assert len(tables) >= 20
    assert tables <= {path.name for path in site.glob("_demos/*")}


def test_a_second_delivery_updates_only_what_the_reader_left_alone(tmp_path):
    source, folder = tmp_path / "source", tmp_path / "folder"
    for made in (source, folder):
        made.mkdir()
    names = ["untouched", "edited", "deleted", "retired", "retired-but-edited"]
    for name in names:
        (source / name).write_text("first")
    deliver(source, folder / ".record")

    for name in ("edited", "retired-but-edited", "foreign"):
        (folder / name).write_text("mine")
    (folder / "deleted").unlink()
    for name in names:
        (source / name).unlink() if "retired" in name else (source / name).write_text("second")
    for _ in range(2):
        assert deliver(source, folder / ".record") == (["deleted", "untouched"], ["edited"])
    assert {path.name: path.read_text() for path in folder.glob("[!.]*")} == {
        "untouched": "second",
        "deleted": "second",
        "edited": "mine",
        "retired-but-edited": "mine",
        "foreign": "mine",
    }
