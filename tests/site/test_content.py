"""What the built pages must hold, checked in their HTML."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

import lib
from tools.book import LECTURES, PAGES, source

# Other course material links to these.
LABELS = {
    "01-least-squares": "cost-function-for-linear-regression equation-costfunctionlinreg",
    "04-wavy-least-squares": "equation-convexeq poly3minima-example",
    "05-log-cost": "log-h-x costFLogRegDef equation-costfunctionlogreg",
    "06-softmax": "equation-sumfeaturerecalleq equation-pipelinebinregeq equation-matrixthetas "
    "softmaxdef equation-softmaxeq equation-softmaxmatrixeq equation-pipelinemultiregeq",
    "07-categorical-cross-entropy": "catxentropydef equation-catxentropyeq",
}


@pytest.fixture(scope="module")
def pages(site):
    return {
        name: BeautifulSoup((site / f"book/{name}.html").read_bytes(), "html.parser")
        for name in PAGES
    }


@pytest.mark.parametrize("name", LABELS)
def test_the_published_labels_are_kept(pages, name):
    assert [label for label in LABELS[name].split() if not pages[name].find(id=label)] == []


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_somewhere(site, pages, name):
    ids = [element["id"] for element in pages[name].select("article [id]")]
    assert len(ids) == len(set(ids))
    for link in pages[name].select("a[href]:not([href*='://'])"):
        url = urlsplit(link["href"])
        target = site / "book" / (url.path or f"{name}.html")
        assert target.is_file(), link
        assert not url.fragment or pages[target.stem].find(id=unquote(url.fragment)), link


@pytest.mark.parametrize("name", LECTURES)
def test_a_lecture_has_figures_questions_and_worked_exercises(pages, name):
    page = pages[name]
    assert page.select("figure .panels")
    assert all(len(picture["aria-label"]) > 60 for picture in page.select(".panels"))
    assert all(figure.select("figcaption") for figure in page.select("figure"))
    assert not re.search(r"(fill|stroke):#", str(page)), "a colour from outside the palette"
    assert not page.select("script[type*=widget], script.demo-table, template")
    assert len(page.select(".quiz")) >= 3
    assert len(page.select(".exercise")) == len(page.select("details.solution:not([open])")) > 0
    for exercise in page.select(".exercise"):
        assert len(exercise.select(".level")) == 1
        assert exercise.select("details.hint:not([open])")


def test_the_course_has_enough_practice(pages):
    assert sum(len(page.select(".exercise")) for page in pages.values()) >= 40
    text = "".join(map(source, LECTURES))
    checked = re.findall(r'^check\(\s*"(\w+)",\s+\1\b', text, re.M)
    assert len(checked) >= 12
    assert checked == re.findall(r"practice/solutions.py\n:pyobject: (\w+)", text)


def test_the_reference_covers_lib(pages):
    assert [name for name in lib.__all__ if not pages["reference"].select(f"[id$='.{name}']")] == []


def test_all_fifteen_questions_link_into_the_lectures(pages):
    answers = pages["questions"].select("article section:has(> h3)")
    assert len(answers) == 15
    for answer in answers:
        assert any(link["href"][:2].isdigit() for link in answer.select("a"))


def test_github_pages_will_serve_the_static_folder(site):
    assert (site / ".nojekyll").is_file()
