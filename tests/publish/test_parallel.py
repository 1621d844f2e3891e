"""Books with enough pages for Sphinx to read them side by side."""

import pickle

import pytest
from bs4 import BeautifulSoup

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
    log = six_pages.failure()
    for kind in ("section", "equation", "definition", "exercise", "term"):
        assert f"'twin-{kind}' is in both book/five and book/four" in log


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
