"""Search, from the box to the passage."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers import find, readouts, violations
from tools import book

# {what a student types: (the lecture, the section that explains it, a word to be seen there)}
TERMS = {
    "local minimum": ("04", "three-valleys", "minimum"),
    "local minima": ("04", "three-valleys", "minimum"),
    "hinge": ("03", "a-family-of-losses", "hinge"),
    "SVM": ("03", "a-family-of-losses", "svms"),
    "sigmoid": ("04", "from-scores-to-probabilities", "sigmoid"),
    "cross entropy": ("05", "one-formula-for-both-cases", "entropy"),
    "log loss": ("05", "one-formula-for-both-cases", "log"),
    "NLL": ("05", "why-the-logarithm", "nll"),
    "logit": ("02", "two-classes", "logit"),
    "Softmax": ("06", "from-scores-to-probabilities", "softmax"),
    "sofmax": ("06", "from-scores-to-probabilities", "softmax"),
    "one-hot": ("07", "the-target-is-a-distribution-too", "hot"),
    "KL divergence": ("07", "is-it-a-distance", "divergence"),
    "learning rate": ("01", "the-learning-rate", "rate"),
    "regularization": ("08", "the-l2-penalty", "regularisation"),
    "SGD": ("08", "mini-batches", "batches"),
    "logsumexp": ("09", "log-sum-exp", "exp"),
    "Brier score": ("10", "losses-that-reward-honesty", "brier"),
    "what is a margin?": ("03", "it-ignores-confidence", "margin"),
    "convex": ("04", "least-squares-behind-a-sigmoid", "convex"),
    "confusion matrix": ("11", "judge", "confusion"),
    "backprop": ("14", "backpropagation", "backpropagation"),
    "imbalanced data": ("13", "when-accuracy-misleads", "class"),
    "perplexity": ("12", "language-models-and-perplexity", "perplexity"),
    "one hot encoding": ("07", "the-target-is-a-distribution-too", "hot"),
    "normalize features": ("08", "scale-the-features", "feature"),
    "why not use MSE for classification?": ("04", "least-squares-behind-a-sigmoid", "mse"),
    "AdaBoost": ("03", "a-family-of-losses", "adaboost"),
    "mean squared error": ("01", "cost-function-for-linear-regression", "mean"),
    "precision and recall": ("13", "every-threshold-at-once", "recall"),
    "gradient of softmax": ("07", "the-gradient", "gradient"),
    "why's my loss stuck": ("09", "stuck-at-0-693", "stuck"),
}
IN_VIEW = """word => [...CSS.highlights.get('found') ?? []].some(range => {
    const { top, bottom } = range.getBoundingClientRect();
    return range.toString().toLowerCase().startsWith(word) && top > 48 && bottom < innerHeight
        && range.startContainer.parentElement.checkVisibility();
})"""


def results(page, query):
    page.fill(".bd-search-container input", query)
    return page.locator("ul.search li")


def follow(page, result):
    result.get_by_role("link").click()
    page.wait_for_selector(".unmark")


@pytest.mark.parametrize("width", [1280, 375])
def test_the_first_result_is_the_explanation_and_opens_with_the_word_in_view(read, width):
    page = read("search.html", width, 667)
    search_page = page.url
    for query, (lecture, section, word) in TERMS.items():
        page.goto(search_page)
        follow(page, results(page, query).first)
        assert f"/{lecture}-" in page.url and page.url.endswith(f"#{section}"), query
        assert page.evaluate(IN_VIEW, word), query


def test_a_match_in_a_folded_box_is_unfolded(read):
    page = read("search.html")
    follow(page, results(page, "normal equations").first)
    assert page.locator("details[open]").count() and page.evaluate(IN_VIEW, "normal")


def test_each_name_in_the_glossary_leads_first_to_a_lecture(read):
    page = read("search.html")
    firsts = page.evaluate("""() => PASSAGES.flatMap(({ names = [] }) => names).map(name => {
        const box = document.querySelector(".bd-search-container input");
        box.value = name;
        box.dispatchEvent(new Event("input"));
        return [name, document.querySelector("ul.search a")?.pathname ?? ""];
    })""")
    assert len(firsts) > 100
    assert [name for name, path in firsts if not re.search(r"/book/\d", path)] == []


def test_a_section_that_is_named_for_the_query_opens_at_its_heading(read):
    page = read("search.html", 375, 667)
    follow(page, results(page, "backpropagation").first)
    expect(page.locator("#backpropagation > h2")).to_be_in_viewport()


def test_an_exercise_is_found_by_its_title_and_its_solution_is_not_given_away(read):
    page = read("search.html")
    assert "The lucky starts lie" in book.source("04-wavy-least-squares")
    assert results(page, "lucky starts").filter(has_text="lucky starts lie").count() == 0
    follow(page, results(page, "change of clinic").first)
    expect(page.locator("#ex-change-of-clinic")).to_be_in_viewport()


def test_the_keyboard_starts_in_the_box_or_just_before_the_results(read):
    expect(read("search.html").locator(".bd-search-container input")).to_be_focused()
    page = read("search.html?q=hinge")
    page.keyboard.press("Tab")
    expect(page.locator("ul.search a").first).to_be_focused()


def test_an_excerpt_brackets_a_long_exponent(site):
    passages = (site / "passages.js").read_text("utf-8")
    assert "1+e^(−z)" in passages and "e^−" not in passages


def test_every_excerpt_shows_the_word_and_no_markup(read):
    page = read("search.html?q=hinge")
    found = page.locator("ul.search li").all_inner_texts()
    assert len(found) > 5
    assert [text for text in found if "hinge" not in text.lower() or "\\" in text] == []
    assert violations(page) == []


def test_a_function_is_found_by_its_name_and_hidden_comments_are_not(read):
    page = read("search.html")
    for query in ("one_hot", "lib.one_hot", "one_hot()"):
        expect(results(page, query).first.get_by_role("link")).to_have_text("lib.one_hot")
    # Lecture 3 has this word only in a demo's cell.
    assert results(page, "perceptron").filter(has_text="stand-ins").count() == 0


def test_a_word_that_is_corrected_or_left_out_is_named(read):
    page = read("search.html")
    for query, answer in {
        "entrophy": "Searched for “entropy” in place of “entrophy”.",
        "hinge loss zebra": "No passage has “zebra”.",
        "ECX": "Nothing matches",
    }.items():
        results(page, query)
        expect(page.locator(".search-summary")).to_contain_text(answer)


def test_odd_queries_get_a_sentence_and_stay_text(read):
    page = read("search.html")
    for query, answer in {"<img src=qqzz>": "“<img src=qqzz>”", "a " * 200: "at most"}.items():
        results(page, query)
        expect(page.locator(".search-summary")).to_contain_text(answer)


def test_marks_leave_a_demo_working_and_can_be_hidden(read):
    page = read("book/05-log-cost.html?highlight=cross+entropy#watch-the-penalty-blow-up")
    page.wait_for_selector(".unmark")
    root = find(page, "penalty-blow-up")
    root.get_by_role("slider").press("Home")
    assert readouts(root)[0] == "∞"
    page.get_by_role("button", name="Hide matches").click()
    assert page.evaluate("CSS.highlights.size") == 0 and "highlight" not in page.url


def test_search_works_from_the_box_on_a_site_opened_from_disk(read, site):
    page = read("11-lab", base=site.as_uri() + "/")
    page.locator(".search-button-field").click()
    page.keyboard.type("hinge\n")
    follow(page, page.locator("ul.search li").first)
    assert page.evaluate(IN_VIEW, "hinge")
