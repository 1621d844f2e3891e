import shutil
from pathlib import Path

import pytest
import yaml

from costbook.cli import stage
from tests.helpers import SmallBook

PAGES = Path(__file__).parent / "pages"


def stock_book(root):
    """An instructor's pages and settings, written with only Jupyter Book's own manual to hand."""
    stage(root)
    book = SmallBook(root)
    shutil.copytree(PAGES, root / "book", dirs_exist_ok=True)
    week = ("week/wide", "week/short", "week/layout")
    book.list_pages("two", "markup", "cells", "saved", "export", *week)
    config = yaml.safe_load((root / "_config.yml").read_bytes())
    config |= {"author": "The <Statistics> Department", "logo": "book/circle.svg"}
    config["html"]["extra_footer"] = "<p>An extra footer.</p>"
    macros = {"RR": r"\mathbb{R}", "norm": [r"\lVert #1 \rVert", 1]}
    config["sphinx"]["config"]["mathjax3_config"].setdefault("tex", {})["macros"] = macros
    (root / "_config.yml").write_text(yaml.safe_dump(config))
    return book


@pytest.fixture(scope="session")
def stock(tmp_path_factory):
    """The folder of the site that is built from `pages/`."""
    book = stock_book(tmp_path_factory.mktemp("stock"))
    book.build()
    return book.site
