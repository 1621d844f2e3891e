"""Figures for lecture 6, the softmax."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

import lib
from lib.figures.palette import CLASS_COLOURS, INK, MUTED
from lib.figures.plane import region, winning_region
from lib.figures.style import figure_of, label, panel, scatter_classes
from lib.figures.text import short

SCORES = (7, -7.5, 10)
CLASS_DASHES = ("--", ":", "-")


class ClassBars:
    """A narrow panel with a bar for each of three classes, and their values in a column."""

    def __init__(
        self, title: str, ticks: Sequence[float], show: Callable[[float], str], height: int = 135
    ) -> None:
        low, high = min(ticks), max(ticks)
        column, right = high + 0.09 * (high - low), high + 0.7 * (high - low)
        self.ax = ax = panel(title, width=236, height=height)
        ax.set_xticks(ticks, [short(tick) for tick in ticks])
        ax.set_yticks(range(3), ["class 1", "class 2", "class 3"])
        ax.set(xlim=(low, right), ylim=(2.6, -0.6))
        ax.tick_params(axis="y", length=0)
        ax.spines["left"].set_visible(False)
        ax.spines["bottom"].set_bounds(low, high)
        ax.axvline(0, color=MUTED, lw=0.8, clip_on=False)
        self.show = show
        self.bars = [ax.plot([], [], color=colour, lw=13)[0] for colour in CLASS_COLOURS]
        self.values = [label(ax, column, k, "", CLASS_COLOURS[k]) for k in range(3)]
        self.artists = [*self.bars, *self.values]

    def set(self, values: ArrayLike) -> None:
        """Draw these three values."""
        for k, value in enumerate(np.asarray(values).tolist()):
            self.bars[k].set_data([0, value], [k, k])
            self.values[k].set_text(self.show(value))


def class_curves(ax: Axes, x: ArrayLike, probabilities: np.ndarray) -> None:
    """A curve for each of three columns, in the colour and dashes of its class."""
    for curve, colour, dashes in zip(probabilities.T, CLASS_COLOURS, CLASS_DASHES, strict=True):
        ax.plot(x, curve, color=colour, ls=dashes, lw=2)


def competition() -> Figure:
    """All three probabilities as the third score rises, with the others fixed at 1 and 0."""
    z = np.linspace(-5, 7, 97)
    ax = panel("Scores (1, 0, z₃)", "third score z₃", "probability", xlim=(-5, 7), ylim=(0, 1.02))
    class_curves(ax, z, lib.softmax(np.column_stack([np.ones_like(z), np.zeros_like(z), z])))
    for k, place in enumerate([(-4.7, 0.8), (-4.7, 0.34), (4.7, 0.87)]):
        label(ax, *place, f"class {k + 1}", CLASS_COLOURS[k])
    return figure_of(ax)


def penguin_probabilities(bill: float = 45) -> list[Figure]:
    """A fitted softmax model of the penguins, and its probabilities at one bill length."""
    X, y, names = lib.penguins()
    model = lib.fit(X, y)
    flipper = np.linspace(168, 236, 137)

    plane = panel("The most probable species", "bill length (mm)", "flipper length (mm)")
    plane.set(xlim=(30, 62), ylim=flipper[[0, -1]])
    scatter_classes(plane, X, y, size=3.5)
    plane.axvline(bill, color=INK, lw=1.4, ls="--", zorder=4)
    for k, place in enumerate([(30.7, 172), (52.8, 173), (33.5, 229)]):
        region(plane, CLASS_COLOURS[k], winning_region(plane, model.theta, k))
        label(plane, *place, names[k], CLASS_COLOURS[k])

    cut = panel(f"Along the line, at {short(bill)} mm", "flipper length (mm)", "probability")
    cut.set(xlim=flipper[[0, -1]], ylim=(-0.01, 1.02))
    along = np.column_stack([np.full_like(flipper, bill), flipper])
    class_curves(cut, flipper, model.predict_proba(along))
    for k, (length, share) in enumerate([(176, 0.24), (171, 0.76), (219, 0.9)]):
        label(cut, length, share, names[k], CLASS_COLOURS[k])
    return [figure_of(plane), figure_of(cut)]
