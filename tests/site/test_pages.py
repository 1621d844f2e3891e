"""Every built page, in Chromium."""

import re

import pytest

from tests.helpers import violations
from tools.book import PAGES

UNFOLD = "document.querySelectorAll('article details').forEach(box => box.open = true)"
BAD_MATHS = """() => [...document.querySelectorAll('.math')].filter(formula =>
    !formula.querySelector('mjx-container')
    || formula.querySelector('mjx-merror, [style*="color: red"]')).map(f => f.textContent)"""
EQUATIONS = "div.math > :is(mjx-container, .wrapping)"
TOO_WIDE = """selector => [...document.querySelectorAll(selector)]
    .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"""


def unfolded(page):
    page.evaluate(UNFOLD)
    page.add_style_tag(content=".quiz .reason { display: block }")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page


@pytest.mark.parametrize("name", PAGES)
def test_on_a_wide_light_screen(read, name):
    page = unfolded(read(name, color_scheme="light"))
    assert page.evaluate(BAD_MATHS) == []
    assert page.evaluate(TOO_WIDE, f"{EQUATIONS}, html") == []
    assert violations(page) == []
    page.evaluate("document.querySelectorAll('pre, code, .math').forEach(e => e.remove())")
    assert re.findall(r"\$|\\[a-z(\[]+|\{[a-z:]+\}|:::", page.inner_text("article")) == []


@pytest.mark.parametrize("name", PAGES)
def test_on_a_phone_in_the_dark(read, name):
    page = unfolded(read(name, width=375, color_scheme="dark"))
    assert page.evaluate("document.documentElement.dataset.theme") == "dark"
    assert page.evaluate(TOO_WIDE, f".definition {EQUATIONS}, html, article") == []
    scrolling = page.evaluate(TOO_WIDE, EQUATIONS)
    assert scrolling == page.evaluate(TOO_WIDE, f"{EQUATIONS}[tabindex='0']")
    assert page.locator("span.math[tabindex]").count() == 0  # Those within a line all fit.
    assert violations(page) == []


def test_the_checks_notice_faults(read):
    page = read("05-log-cost")
    page.evaluate(r"""document.querySelector('article').insertAdjacentHTML('beforeend',
        '<span class="math">\\(x\\)</span><img src="../_static/logo.svg">')""")
    assert len(page.evaluate(BAD_MATHS)) == 1
    assert [rule for rule, _ in violations(page)] == ["image-alt"]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_equations_colour_the_classes_as_the_figures_do(read, theme):
    page = read("05-log-cost", color_scheme=theme)
    terms = page.locator("#costFLogRegDef mjx-math [style*='color']")
    curves = page.locator("#log-h-x path[style*='stroke-width:2.8']")
    colours = terms.evaluate_all("all => all.map(e => getComputedStyle(e).color)")
    assert len(set(colours)) == 2
    assert colours == curves.evaluate_all("all => all.map(e => getComputedStyle(e).stroke)")


def test_the_top_of_the_site_leads_to_a_demo_on_the_first_screen(read):
    page = read("book/welcome.html")
    page.goto(page.url.replace("book/welcome.html", "index.html"))
    slider = page.locator("[data-demo][data-ready] input[type=range]").first
    assert slider.bounding_box()["y"] < 800


def test_a_quiz_answers_the_keyboard(read):
    page = read("05-log-cost")
    quiz = page.locator(".quiz").first
    assert quiz.locator(".reason:visible").count() == 0
    quiz.locator("input").first.focus()
    page.keyboard.press("Space")
    assert quiz.locator(".reason:visible").inner_text().startswith("Not quite.")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    assert quiz.locator(".reason:visible").inner_text().startswith("Right.")


def test_a_solution_unfolds_from_the_keyboard(read):
    solution = read("05-log-cost").locator("details.solution").first
    assert not solution.locator("p").first.is_visible()
    solution.locator("summary").press("Enter")
    assert solution.locator("p").first.is_visible()


def test_the_menu_opens_on_a_phone(read):
    page = read("05-log-cost", width=375)
    page.locator(".bd-header-article .primary-toggle").press("Enter")
    page.get_by_role("link", name="Credits").click()
    page.wait_for_url("**/credits.html")
    assert page.inner_text("article h1").startswith("Credits")


def test_the_download_button_gives_the_notebook(read, site):
    page = read("05-log-cost")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download notebook").click()
    assert download.value.path().read_bytes() == (site / "notebooks/05-log-cost.ipynb").read_bytes()
