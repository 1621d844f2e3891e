"""A piece that is reused must be the one that drawing it again would give."""

import numpy as np
import pytest
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Affine2D

from lib.draw.style import panel
from lib.draw.svg import Renderer
from lib.sliders import Demo, stage, static, toggle


def switch(change):
    """A demo whose one switch is given to `change`, with a line, a text and their transform."""
    ax, shift = panel(xlim=(0, 4), ylim=(0, 4)), Affine2D()
    (line,) = ax.plot([1, 2], [1, 2], marker="o", transform=shift + ax.transData)
    text = ax.text(1, 1, "a", bbox={"boxstyle": "round"}, transform=shift + ax.transData)

    def update(on, idle):
        change(line, text, shift, on)
        return {}

    controls = {"on": toggle("On"), "idle": toggle("Idle")}
    words = {"name": "switch", "title": "Switch", "description": "A line."}
    return Demo(panels=[ax], moving=[line, text], controls=controls, update=update, **words)


CHANGES = {
    "data": lambda line, text, shift, on: line.set_ydata([1, 2 + on]),
    "mask": lambda line, text, shift, on: line.set_ydata(np.ma.array([1, 2], mask=[0, on])),
    "dashes": lambda line, text, shift, on: line.set_dashes([2 + on, 1]),
    "marker": lambda line, text, shift, on: line.set_marker("os"[on]),
    "colour": lambda line, text, shift, on: line.set_color(np.array([on, 0, 0.5])),
    "visible": lambda line, text, shift, on: line.set_visible(np.bool_(on)),
    "effects": lambda line, text, shift, on: line.set_path_effects([withStroke(linewidth=3 + on)]),
    "transform": lambda line, text, shift, on: shift.clear().translate(on, 0),
    "place": lambda line, text, shift, on: text.set_x(1 + on),
    "words": lambda line, text, shift, on: text.set_text("ab"[on]),
    "font": lambda line, text, shift, on: text.set_fontsize(10 + on),
    "box": lambda line, text, shift, on: text.get_bbox_patch().set_facecolor("rb"[on]),
    "padding": lambda line, text, shift, on: text.get_bbox_patch().set_boxstyle("round", pad=on),
}


@pytest.mark.parametrize("name", CHANGES)
def test_any_change_to_an_artist_is_drawn(name, monkeypatch):
    table = static.tabulate(switch(CHANGES[name]))
    assert max(len(pieces) for pieces, _ in table) == 2
    monkeypatch.setattr(stage, "appearance", lambda artist: None)
    assert table == static.tabulate(switch(CHANGES[name]))


def test_an_artist_that_is_put_back_as_it_was_is_not_drawn_again(monkeypatch):
    demo, drawn = switch(CHANGES["data"]), []
    states = [{"on": on, "idle": False} for on in (False, True)]
    frames = [demo.stage.frame(state) for state in states * 2]
    monkeypatch.setattr(Renderer, "markup", lambda _, artist: drawn.append(artist))
    assert [demo.stage.frame(state) for state in states * 2] == frames
    assert drawn == []
