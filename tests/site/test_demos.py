"""The demos on the built site, with no kernel behind them."""

import gzip
import json
import random
import re

import pytest
from playwright.sync_api import expect

from lib.sliders.controls import position, stops
from tests.helpers import find, picture_of, readouts
from tools import book


def outlines(svg):
    return re.findall(r' d="(.*?)"', svg)


def move(root, key, stop):
    row = root.locator(f"[data-control='{key}']")
    inputs = row.locator("input, select")
    match inputs.first.get_attribute("type"):
        case "range":
            inputs.first.fill(str(stop))
        case "radio":
            inputs.nth(stop).check()
        case "checkbox":
            inputs.set_checked(bool(stop))
        case _:
            inputs.select_option(index=stop)


@pytest.mark.parametrize("name", book.DEMOS)
def test_each_control_changes_the_figure_and_the_readouts_are_libs(read, name):
    root, demo = find(read(book.DEMOS[name][0]), name), book.demo(name)
    assert readouts(root) == list(demo.readouts().values())
    opening, ranges = (picture_of(root), readouts(root)), demo.ranges()
    drawn = {key: each for key, each in (ranges | dict(demo.drawn)).items() if len(each) > 1}
    for key, values in drawn.items():
        seen = []
        for value in (values[0], values[len(values) // 2], values[-1]):
            move(root, key, ranges[key].index(value))
            seen.append((picture_of(root), readouts(root)))
        assert any(shown != opening[0] for shown, _ in seen), key
        only_a_view = isinstance(values[0], bool)
        assert only_a_view or any(texts != opening[1] for _, texts in seen), key
        root.get_by_role("button", name="Reset").click()

    chance = random.Random(name)
    for _ in range(5):
        for key in filter(demo.is_shown, drawn):
            control = demo.controls[key]
            control.value = chance.choice(drawn[key])
            move(root, key, position(control))
            for slider in root.locator(f"[data-control='{key}'] input[type=range]").all():
                assert (
                    slider.get_attribute("aria-valuetext") == stops(control)[position(control)][0]
                )
        assert readouts(root) == list(demo.readouts().values())
        frame = demo.stage.frame(demo.values())
        assert outlines(picture_of(root)) == outlines("".join(demo.stage.svgs(frame)))


@pytest.mark.parametrize("name", book.LECTURES)
def test_a_lectures_tables_weigh_at_most_200_kb(site, name):
    tables = re.findall(r'data-table="../(.*?)"', (site / f"book/{name}.html").read_text("utf-8"))
    assert 0 < sum(len(gzip.compress((site / t).read_bytes(), 6)) for t in tables) <= 200_000


@pytest.mark.parametrize("name", book.DEMOS)
def test_from_disk_it_fits_small_screens_and_a_finger_steps_each_slider(read, site, name):
    page = read(book.DEMOS[name][0], 375, 667, base=site.as_uri() + "/", has_touch=True)
    root, drawn = find(page, name), book.demo(name).drawn
    for row in root.locator(".control:visible:has([type=range])").all():
        if row.get_attribute("data-control") not in drawn:
            slider = row.get_by_role("slider")
            slider.tap(position={"x": 0.45 * slider.bounding_box()["width"], "y": 16})
            stop, before = int(slider.input_value()), (picture_of(root), readouts(root))
            for button, by in (("up", 1), ("down", 0)):
                row.get_by_role("button", name=f"one stop {button}").tap()
                assert int(slider.input_value()) == stop + by
            assert (picture_of(root), readouts(root)) == before

    for width, height in ((375, 667), (667, 375), (844, 390), (1366, 650)):
        page.set_viewport_size({"width": width, "height": height})
        header = page.locator(".bd-header-article").bounding_box()["height"]
        picture, controls = (
            root.locator(part).bounding_box() for part in (".panels", ".demo-controls")
        )
        top = min(picture["y"], controls["y"])
        bottom = max(box["y"] + box["height"] for box in (picture, controls))
        assert bottom - top <= height - header, (width, height)
    assert picture["height"] > max(280, 2 * controls["height"])


def test_the_penalty_blows_up_under_the_mouse_and_the_keyboard(read):
    page = read("05-log-cost")
    root = find(page, "penalty-blow-up")
    slider = root.locator("input[type=range]")
    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 16)
    page.mouse.down()
    assert readouts(root)[:2] == ["0.693", "0.250"]
    page.mouse.move(box["x"] - 20, box["y"] + 16, steps=4)
    page.mouse.up()
    assert readouts(root)[:2] == ["∞", "1.000"]
    slider.press("ArrowRight")
    assert readouts(root)[:3] == ["27.631", "1.000", "10⁻¹²"]
    assert slider.evaluate("input => getComputedStyle(input).outlineStyle") == "solid"
    root.get_by_role("radio").first.press("ArrowRight")
    assert readouts(root)[3] == "right"


def test_a_new_frame_does_not_restyle_the_rest_of_the_page(read, browser):
    """It would if a rule with :has() could apply to an element that holds the whole article."""
    page = read("05-log-cost")
    slider = find(page, "saturation-race").get_by_role("slider").first
    slider.press("Home")
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    slider.press("End")
    page.evaluate("() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    passes = [each["args"] for each in events if each["name"] == "UpdateLayoutTree"]
    assert passes and sum(each.get("elementCount", 0) for each in passes) < 40


def test_play_runs_and_pauses(read):
    page = read("05-log-cost")
    root = find(page, "saturation-race")
    slider = root.get_by_role("slider", name="Steps")
    start = slider.input_value()
    root.get_by_role("button", name="Play").click()
    expect(slider).not_to_have_value(start)
    root.get_by_role("button", name="Pause").click()
    paused = slider.input_value()
    page.wait_for_timeout(400)
    assert slider.input_value() == paused


def test_play_starts_from_step_0_slowly_unless_it_was_paused(read):
    root = find(read("demos/mse-trap.html"), "mse-trap")
    clock, steps, play = (
        root.page.clock,
        root.get_by_role("slider", name="Steps"),
        root.locator("[name=play]"),
    )
    clock.install(time=0)
    clock.pause_at(60)
    play.click()
    assert steps.input_value() == "0"
    clock.run_for(4000)
    halfway = steps.input_value()
    assert int(halfway) == pytest.approx(int(steps.get_attribute("max")) / 2, abs=1)
    play.dblclick()
    assert steps.input_value() == halfway
    root.get_by_role("slider").first.press("Home")
    play.click()
    assert steps.input_value() == "0"


def test_a_control_moved_before_the_table_arrives_gets_a_notice(read):
    page, held = read("05-log-cost"), []
    page.route("**/_demos/*", lambda route: held.append(route))
    root = page.locator("[data-demo=penalty-blow-up]")
    root.get_by_role("slider").press("Home")
    expect(root.locator(".demo-note")).to_have_text("Loading the demo…")
    expect(root.locator(".readouts b").first).to_have_css("opacity", "0.3")
    held[0].continue_()
    expect(root.locator(".readouts b").first).to_have_text("∞")
    expect(root.locator(".demo-note")).to_be_empty()


def test_with_reduced_motion_play_takes_one_step_a_press(read):
    page = read("05-log-cost", reduced_motion="reduce")
    root = find(page, "saturation-race")
    opening = picture_of(root)
    root.get_by_role("button", name="Step", exact=True).click()
    stepped = picture_of(root)
    page.wait_for_timeout(400)
    assert opening != stepped == picture_of(root)


def test_a_demo_fills_a_projector(read):
    root = find(read("05-log-cost", 1920, 1080), "penalty-blow-up")
    root.get_by_role("button", name="Enlarge").click()
    expect(root.get_by_role("button", name="Close")).to_be_visible()
    assert root.locator("svg.panel").first.bounding_box()["width"] > 800
    expect(root.locator(".readouts")).to_be_in_viewport(ratio=1)
    root.page.keyboard.press("ArrowRight")
    assert readouts(root)[2] == "0.12"
    root.page.keyboard.press("Escape")
    expect(root.get_by_role("button", name="Enlarge")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "size", "least"),
    [
        ("11-lab", (1280, 800), 530),
        ("11-lab", (375, 667), 295),
        ("11-lab", (667, 375), 290),
        ("demos/loss-playground.html", (800, 500), 430),
    ],
)
def test_the_playgrounds_plane_is_large_and_its_legend_can_be_read(read, address, size, least):
    root = find(read(address, *size), "loss-playground")
    assert root.locator(".plane").bounding_box()["width"] >= least
    script = "text => parseFloat(text.style.fontSize) * text.getScreenCTM().a"
    assert min(root.locator(".key text").evaluate_all(f"all => all.map({script})")) >= 11


def test_tables_load_only_when_their_demos_come_near(read):
    page = read("05-log-cost")
    assert page.locator("script[src*=_demos]").count() == 0


def test_without_javascript_the_text_and_the_opening_pictures_show(read):
    page = read("05-log-cost", java_script_enabled=False)
    assert page.locator("article section section > p").last.is_visible()
    for root in page.locator("[data-demo]").all():
        assert root.locator("[data-slot] path:visible").count()
        assert root.locator("input").first.is_disabled()
    assert readouts(page.locator("[data-demo=penalty-blow-up]"))[0] == "2.303"
