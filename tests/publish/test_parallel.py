"""Books with enough pages for Sphinx to read them side by side."""

import pickle
import re

import pytest
from bs4 import BeautifulSoup

from tests.helpers import cell

LABELLED = """
(twin-section)=
## Section

$$x$$ (twin-equation)

:::{prf:definition}
:label: twin-definition
Words.
:::

:::{exercise}
:label: twin-exercise
Words.
:::

:::{glossary}
twin-term
  Words.
:::
"""


@pytest.fixture
def six_pages(small_book):
    others = ["three", "four", "five", "six"]
    small_book.list_pages("two", *others)
    for name in others:
        small_book.write(name, "Words.")
    return small_book


def test_a_page_that_was_copied_with_its_labels_fails_the_build(six_pages):
    for name in ("five", "four"):
        six_pages.write(name, LABELLED)
    (warning,) = re.findall("book/five and book/four have the same .*", six_pages.failure())
    assert "twin-definition, twin-equation, twin-exercise, twin-section, twin-term" in warning


def test_a_page_can_offer_the_notebook_of_one_that_runs_later(six_pages):
    six_pages.write("three", cell("import time\ntime.sleep(3)\nprint(6 * 7)"))
    six_pages.write("two", "(target)=\n## Section\n\n{nb-download}`three.ipynb`")
    six_pages.build()
    (notebook,) = six_pages.site.glob("_downloads/*/three.ipynb")
    assert '"42\\n"' in notebook.read_text()

    six_pages.write("two", "(target)=\n## Section\n\n{nb-download}`four.ipynb`")  # It has no cells.
    assert "download file not readable" in six_pages.failure()
    assert not notebook.exists()


def test_an_exercise_is_stored_without_its_page_and_can_be_referred_to(six_pages):
    six_pages.write(
        "three",
        "A very particular paragraph.\n\n:::{exercise} Squares\n:label: task\nDo it.\n:::\n\n"
        ":::{solution} task\n:label: answer\nDone.\n:::\n\nSee {ref}`answer`.",
    )
    six_pages.write("one", "See {ref}`task`.")
    page = BeautifulSoup(six_pages.build(), "html.parser")
    assert page.select_one("article a[href='three.html#task']").text.startswith("Exercise")
    own = BeautifulSoup((six_pages.site / "book/three.html").read_text("utf-8"), "html.parser")
    assert own.select("article a[href='#answer']")[-1].text == "Solution"

    stored = pickle.loads((six_pages.root / "_build/.doctrees/environment.pickle").read_bytes())
    assert set(stored.sphinx_exercise_registry) == {"task", "answer"}
    assert b"very particular" not in pickle.dumps(stored.sphinx_exercise_registry)
