"""Each lecture's deck."""

import pytest
from playwright.sync_api import expect

from tests.helpers import centre, drag, settled, violations
from tools import book

# For the slide in view: what sticks out of the screen, and the size of its smallest prose.
MEASURE = """() => {
    const slide = document.querySelector('section.present');
    const all = selector => [...slide.querySelectorAll(selector)];
    const outside = all('h1, h2, p, li, mjx-math, svg.panel, .control, .readouts').filter(part => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    }).map(part => part.outerHTML.slice(0, 80));
    const sizes = all('p, li, .control').map(part => parseFloat(getComputedStyle(part).fontSize));
    const scrolls = [slide, ...all('.demo')].some(box => box.scrollHeight > box.clientHeight + 1);
    return { outside, scrolls, smallest: Math.min(99, ...sizes) };
}"""


def deck(read, name, width=1024, height=768):
    page = read(f"slides/{name}.html", width, height)
    page.wait_for_selector(".reveal.ready")
    return page


def go_to(page, selector):
    """Click on until the slide in view has this."""
    for _ in range(60):
        if page.locator(f".present {selector}").count():
            return page.locator(f".present {selector}")
        page.keyboard.press("PageDown")
    raise AssertionError(f"No slide has {selector}")


@pytest.mark.parametrize("name", book.LECTURES)
def test_a_deck_has_the_lectures_parts_and_every_slide_fits(read, name):
    page, source = deck(read, name), book.source(name)
    for selector, markup in {
        ".definition": "{prf:definition}",
        "figure": "{glue:figure}",
        ".choices": "{quiz}",
        "section:has(.predict) + section .demo": ":name: demo-",
    }.items():
        assert page.locator(selector).count() == source.count(markup), selector
    assert page.locator(".solution, .exercise").count() == 0
    assert page.locator("section").last.locator("h2").text_content() == "Summary"
    count = page.locator(".slides > section").count()
    for width, height in ((1024, 768), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        page.keyboard.press("Home")
        for number in range(count):
            page.evaluate(f"location.hash = '#/{number}'")
            expect(page.locator(".slide-number-a")).to_have_text(str(number + 1))
            found = page.evaluate(MEASURE)
            assert (found["outside"], found["scrolls"]) == ([], False), (width, number)
            assert found["smallest"] >= height / 42, (width, number)


def test_an_answer_is_held_back_until_the_next_click(read):
    page = deck(read, "05-log-cost")
    answer = go_to(page, ".reason")
    expect(answer).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(answer).to_be_visible()
    assert answer.inner_text().startswith("(c)") and violations(page) == []


def test_a_slider_keeps_its_keys_and_a_clicker_still_turns_the_slide(read):
    page = deck(read, "05-log-cost")
    root = go_to(page, "[data-demo]")
    opening = settled(root)
    root.get_by_role("slider").press("ArrowRight")
    moved = settled(root)
    assert moved != opening
    page.keyboard.press("PageDown")
    expect(root).to_have_count(0)
    page.keyboard.press("ArrowLeft")
    assert settled(root) == moved
    x, y = centre(root.locator("[data-handle]").first)
    drag(page, (x, y), (x + 150, y))
    assert settled(root) != moved
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    expect(root).to_have_count(0)


def test_a_cells_output_can_have_a_slide_without_its_code(read):
    text = deck(read, "11-lab").locator("section:has(> .cell_output)").text_content()
    assert "something to beat" in text and "cost  accuracy" in text and "def report" not in text


def test_a_subsections_slide_names_its_section(read):
    page = deck(read, "03-accuracy")
    expect(go_to(page, ".part-of")).to_have_text("Two drawbacks of accuracy")
    expect(page.locator(".present h2")).to_have_text("It gives no usable gradient")


def test_a_lecture_links_to_its_deck_and_back(read, site):
    page = read("06-softmax", base=site.as_uri() + "/")
    page.get_by_role("link", name="Slides").click()
    page.wait_for_selector(".reveal.ready")
    page.get_by_role("link", name="The lecture").click()
    page.wait_for_url("**/book/06-softmax.html")


def test_a_class_puts_a_block_on_a_slide_or_keeps_it_off(small_book):
    small_book.list_pages("two", "01-mine")
    blocks = {"Asked for.": "container} slide", "Kept off.": "prf:definition}\n:class: no-slide"}
    blocks["Its caption."] = "figure} _static/logo.svg\n:class: no-slide"
    text = "".join(f":::{{{opening}\n\n{words}\n:::\n\n" for words, opening in blocks.items())
    small_book.write("01-mine", f"The question.\n\nPlain prose.\n\n{text}")
    small_book.build()
    slides = (small_book.site / "slides/01-mine.html").read_text("utf-8")
    assert "The question." in slides and "Asked for." in slides
    assert not any(words in slides for words in ("Plain prose.", "Kept off.", "Its caption."))
