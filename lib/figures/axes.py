"""Limits, scales, round stops and marks that follow the data, for any figure or demo."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from lib.figures.palette import MISTAKE
from lib.figures.plane import frame
from lib.figures.style import dot, figure_of
from lib.figures.svg import settle

Limits = tuple[float, float]


def padded(values: ArrayLike, share: float = 0.08) -> Limits:
    """Axis limits that hold the values, with a share of their range to spare at each end."""
    low, high = float(np.min(values)), float(np.max(values))
    return low - share * (high - low), high + share * (high - low)


def equal_scales(ax: Axes) -> None:
    """Widen one axis until a unit is as long on both, so that right angles look right."""
    settle(figure_of(ax))
    corners = frame(ax)
    centre, pixels = corners.mean(axis=0), np.array(ax.bbox.size)
    half = pixels / 2 * (np.ptp(corners, axis=0) / pixels).max()
    xlim, ylim = np.column_stack([centre - half, centre + half])
    ax.set(xlim=xlim, ylim=ylim)


def round_grid(values: ArrayLike, count: int) -> list[float]:
    """At least `count` round numbers, evenly spaced, that span the values."""
    low, high = float(np.min(values)), float(np.max(values))
    if low == high:
        raise ValueError(f"Every value is {low:g}, so a slider has nowhere to go. Vary the data.")
    widest = (high - low) / (count - 1) * (1 + 1e-9)
    power = 10.0 ** np.floor(np.log10(widest))
    step = float(max(k * power for k in (1, 2, 5) if k * power <= widest))
    first, last = int(np.floor(low / step + 1e-9)), int(np.ceil(high / step - 1e-9))
    return [round(i * step, 10) for i in range(first, last + 1)]


def nearest(stops: list[float], value: float) -> float:
    """The stop that is closest to a value."""
    return min(stops, key=lambda stop: abs(stop - value))


def rings(ax: Axes, size: float = 8) -> Line2D:
    """Rings to put round mistakes, with `set_data`."""
    return dot(ax, MISTAKE, mfc="none", mec=MISTAKE, mew=1.1, ms=size, zorder=2.5)
