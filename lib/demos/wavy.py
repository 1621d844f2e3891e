"""Demos for lecture 4, wavy least squares."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

import lib
from lib import checks
from lib.demos.landscape import GONE, RIDGE, SHOWN, Landscape
from lib.figures.palette import INK, LOG, MISTAKE, MUTED, PAPER, SIGMOID_SQUARED
from lib.figures.style import dot, label, panel
from lib.figures.text import fixed, number, short
from lib.figures.wavy import Curve, one_weight, turning_points
from lib.sliders import Demo, choice, play, slider

HOP = 7  # a step of at least this many pixels is drawn as an arc
ARCS = 12  # any more arcs than this run together


def _stops(span: Sequence[float], count: int) -> np.ndarray:
    """Evenly spaced stops for a slider, free of rounding noise."""
    ends = checks.finite(span, "span")
    if ends.shape != (2,) or ends[0] >= ends[1]:
        raise ValueError(f"span is {span!r}. Give two numbers, the smaller one first.")
    return np.linspace(ends[0], ends[1], count).round(10) + 0


def _snapped(ax: Axes, x: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Points moved to the nearest half pixel, which keeps a demo's table of drawings small."""
    pixels = ax.transData.transform(np.column_stack(np.broadcast_arrays(x, y)))
    return ax.transData.inverted().transform((2 * pixels).round() / 2)


def chord_test(
    functions: Mapping[str, Curve] | None = None, span: Sequence[float] = (-4, 4)
) -> Demo:
    """A chord between two points of a graph. `functions` maps names to functions of an array."""
    if functions is None:
        functions = {
            "wave": lambda t: t**2 / 4 + 2 * np.cos(1.5 * t),
            "t²": np.square,
            "eᵗ": np.exp,
            "(1 − σ)²": lib.sigmoid_squared_loss,
        }
    if not functions:
        raise ValueError("functions is empty. Give at least one, as in {'sine': np.sin}.")
    ends, t = _stops(span, 41), _stops(span, 81)
    graphs = {name: checks.finite(f(t), name) for name, f in functions.items()}
    ax = panel("", "t", "f(t), scaled to fit", height=240, xlim=span, ylim=(-0.05, 1.2), yticks=[])
    (graph,) = ax.plot([], [], color=MUTED, lw=2.4)
    (chord,) = ax.plot([], [], color=INK, lw=1.8)
    dip = Polygon([(0, 0)], facecolor=MISTAKE, alpha=0.35, lw=0)
    ax.add_artist(dip)
    dots = [dot(ax, INK), dot(ax, INK, marker="D", ms=8)]
    headline = label(ax, t.mean(), 1.14, "", ha="center", weight="bold")

    def update(name: str, a: float, b: float) -> dict[str, str]:
        f, heights = functions[name], graphs[name]
        low, size = heights.min(), np.ptp(heights) or 1
        along = np.r_[min(a, b), t[(min(a, b) < t) & (t < max(a, b))], max(a, b)]
        line = lib.chord(f, a, b, (along - b) / ((a - b) or 1))
        depth = (f(along) - line) / size
        dips, clears = depth.max() > 1e-9, depth.min() < -1e-9

        graph.set_data(t, (heights - low) / size)
        tips = (f(np.array([a, b])) - low) / size
        chord.set_data([a, b], tips)
        for marker, x, y in zip(dots, (a, b), tips, strict=True):
            marker.set_data([x], [y])
        # The graph where it is above the chord, joined along the chord.
        corner = np.convolve(depth > 1e-9, [1, 1, 1])[1:-1] > 0
        dip.set_visible(bool(dips))
        if dips:
            dip.set_xy(_snapped(ax, along, (line - low) / size + np.maximum(depth, 0))[corner])

        place = "dips under" if dips else "stays above" if clears else "lies on"
        headline.set(text=f"The chord {place} the graph", color=MISTAKE if dips else INK)
        return {
            "Verdict": "not convex" if dips else "this chord passes",
            "Deepest dip": number(depth.max() * size) if dips else "none",
            "Chord at the midpoint": fixed(float(lib.chord(f, a, b, 0.5))),
            "Graph at the midpoint": fixed(float(f(np.asarray((a + b) / 2)))),
        }

    return Demo(
        name="chord-test",
        title="Can you get under the graph?",
        description=(
            "The graph of a function, with a straight chord between two of its points. Wherever "
            "the chord dips under the graph, the gap between them is shaded."
        ),
        panels=[ax],
        moving=[graph, dip, chord, *dots, headline],
        controls={
            "name": choice("Function", {name: name for name in functions}),
            "a": slider("End a ●", ends, start=ends[7]),
            "b": slider("End b ◆", ends[5:-1:5], start=ends[30]),
        },
        update=update,
    )


def _hops(ax: Axes, points: np.ndarray, long: np.ndarray, ceiling: float) -> Path:
    """An arc for each step that is marked as long, up to ARCS of them."""
    pixels, top = ax.transData.transform(points), ax.transData.transform((0, ceiling))[1]
    here, there = pixels[:-1][long][:ARCS], pixels[1:][long][:ARCS]
    across, drop = np.abs(there - here).T
    peaks = (here + there) / 2
    peaks[:, 1] = np.minimum(peaks[:, 1] + drop / 2 + np.minimum(2 * across, 20 + across / 3), top)
    vertices = np.r_[pixels[:1], np.c_[here, peaks.round(), there].reshape(-1, 2)]
    codes = [Path.MOVETO] + [Path.MOVETO, Path.CURVE3, Path.CURVE3] * len(here)
    return Path(ax.transData.inverted().transform(vertices), codes)


def local_minima(
    cost: Curve = lib.polynomial,
    slope: Curve = lib.polynomial_slope,
    span: Sequence[float] = (-3, 3),
    rates: Sequence[float] = (0.01, 0.015, 0.02, 0.025, 0.03, 0.04, 0.05, 0.06, 0.08),
) -> Demo:
    """Descent on a cost of one parameter, from starts across `span`, at each of `rates`."""
    starts, rates = _stops(span, 121), list(rates)
    spare = np.ptp(starts) / 20
    land = Landscape(cost, slope, starts[0] - spare, starts[-1] + spare)
    runs = {rate: land.descend(starts, rate) for rate in rates}

    # One pair of axes holds two pictures: the landscape, and above it the steps, running down.
    relief = cost(starts).max() - land.best
    ground, cellar = land.best + 1.04 * relief, land.best - 0.3 * relief
    sky = ground + relief * np.linspace(0.62, 0.08, SHOWN + 1)
    width = 372
    ax = panel(width=width, height=356, xlim=(land.left, land.right))
    ax.set_ylim(cellar, sky[0] + 0.27 * relief)
    ticks = [
        y
        for y in MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(land.best, ground)
        if land.best <= y <= ground
    ]
    ticks = [y for y in ticks if y < sky[-1] - 0.2 * relief]
    ax.set_yticks([*ticks, *sky[::10]], [*map(short, ticks), *map(str, range(0, SHOWN + 1, 10))])
    ax.set_xlabel("parameter t")
    ax.set_ylabel(" ")
    ax.spines["left"].set_visible(False)
    for y, text in ((sky.mean(), "step"), (land.best + relief / 2, "cost")):
        beside = ax.get_yaxis_transform()
        label(ax, -0.11, y, text, MUTED, rotation=90, ha="center", transform=beside)

    for i, (bottom, name) in enumerate(zip(land.minima, land.names, strict=True)):
        left = land.ridges[land.ridges < bottom].max(initial=land.left)
        right = land.ridges[land.ridges > bottom].min(initial=land.right)
        t, colour = np.linspace(left, right, 90), land.colour(i)
        tint = 0.2 if name == "high" else 0.1
        rim = np.clip(cost(t), cellar, ground)
        ax.fill([left, *t, right], [cellar, *rim, cellar], color=colour, alpha=tint, lw=0)
        ax.plot([right, right], [cellar, rim[-1]], color=PAPER, lw=2, zorder=1.5)
        seen = np.convolve(rim < ground, [1, 1, 1])[1:-1] > 0
        ax.plot(t, np.where(seen, rim, np.nan), color=colour, lw=1.8)
        for depth, text, weight in (
            (0.115, f"{name.capitalize()} valley", "bold"),
            (0.225, f"cost {fixed(land.floors[i])}", "normal"),
        ):
            look = {"ha": "center", "size": 9.5, "weight": weight, "bbox": {"alpha": 0}}
            label(ax, (left + right) / 2, land.best - depth * relief, text, colour, **look)
    ax.axhline(land.best, color=MUTED, lw=1, ls=(0, (2, 3)))

    streams = {c: ax.plot([], [], color=c, lw=0.8, alpha=0.4)[0] for c in (MISTAKE, INK, MUTED)}
    (trace,) = ax.plot([], [], color=INK, lw=2, zorder=4)
    (trail,) = ax.plot([], [], color=INK, lw=3.6, solid_capstyle="round", zorder=4)
    (plumb,) = ax.plot([], [], color=MUTED, lw=1, ls=":")
    arcs = PathPatch(Path([(0, 0)]), fill=False, edgecolor=INK, lw=1, zorder=5)
    ax.add_artist(arcs)
    rings = dot(ax, PAPER, mec=INK, mew=1.6, ms=7)
    ball = dot(ax, ms=12, zorder=8)
    (gap,) = ax.plot([], [], color=MISTAKE, lw=1.5, marker="_", ms=8, mew=1.5)
    gap_labels = [label(ax, 0, 0, "worse", MISTAKE, size=9.5, bbox={"alpha": 0}) for _ in range(2)]
    gap_labels[0].set_fontweight("bold")
    key = "Each line is one descent. The bold one is yours."
    label(ax, starts.mean(), sky[0] + 0.11 * relief, key, MUTED, ha="center", size=9.5)
    headline = label(ax, starts.mean(), sky[0] + 0.225 * relief, "", ha="center", size=11)
    headline.set_fontweight("bold")

    rain = {}  # for each rate and colour, every third descent, as one line with gaps in it
    for rate, (paths, fates) in runs.items():
        t = np.c_[paths[:, : SHOWN + 1], np.full(len(paths), np.nan)]
        t[:, 1:][np.maximum.accumulate(land.outside(t), axis=1)[:, :-1]] = np.nan
        lines = np.stack(np.broadcast_arrays(t, np.r_[sky, np.nan]))[:, 1::3]
        colours = np.array([land.colour(fate) for fate in fates[1::3]])
        rain[rate] = [lines[:, colours == colour].reshape(2, -1) for colour in streams]

    track = np.linspace(land.left, land.right, 221)
    heights = np.clip(cost(track), cellar, ground)
    hop = HOP * (land.right - land.left) / (0.85 * width)

    def update(start: float, rate: float) -> dict[str, str]:
        paths, fates = runs[rate]
        row = np.abs(starts - start).argmin()
        path, fate = paths[row], fates[row]
        for stream, lines in zip(streams.values(), rain[rate], strict=True):
            stream.set_data(lines)
        t = path[: SHOWN + 1]
        if fate == GONE:  # follow it only as far as the edge of the picture
            t = t[: np.flatnonzero(land.outside(t)).min(initial=SHOWN) + 1]
        steps = _snapped(ax, np.clip(t, land.left, land.right), sky[: len(t)])
        trace.set_data(steps.T)
        points = _snapped(ax, steps[:, 0], np.clip(cost(steps[:, 0]), cellar, ground))
        long = np.abs(np.diff(path)) >= hop
        arcs.set_path(_hops(ax, points, long[: len(t) - 1], sky[-1] + 0.1 * relief))
        # Short steps merge into a line along the curve, to the very end if no long one follows.
        walk = path if fate >= 0 and not long[SHOWN:].any() else t
        covered = np.zeros(len(track), dtype=bool)
        for stretch in np.split(walk, np.flatnonzero(long[: len(walk) - 1]) + 1):
            if len(stretch) > 1:
                covered |= (stretch.min() <= track) & (track <= stretch.max())
        trail.set_data(track, np.where(covered, heights, np.nan))
        rings.set_data([path[0]] * 2, [sky[0], cost(path[0])])

        end = land.minima[fate] if fate >= 0 else path[0] if fate == RIDGE else np.nan
        height = np.nan if np.isnan(end) else float(cost(np.asarray(end)))
        text, readouts = land.report(path, fate)
        ball.set(data=([end], [height]), color=land.colour(fate), marker="o")
        if fate == GONE and land.outside(t[-1]):
            ball.set(data=points[-1:].T, marker="<" if t[-1] < land.left else ">")
        plumb.set_data([end, end], [sky[-1], height])
        short_of_best = bool(height - land.best > 0.15 * relief)
        gap.set(data=([end, end], [height, land.best]), visible=short_of_best)
        gap_labels[0].set_text(fixed(height - land.best))
        for line, lift in zip(gap_labels, (0.05, -0.05), strict=True):
            middle = (height + land.best) / 2 + lift * relief
            line.set(position=(end + spare / 5, middle), visible=short_of_best)
        headline.set(text=text, color=land.colour(fate))
        return readouts

    return Demo(
        name="local-minima",
        title="Where will descent end up?",
        description=(
            "A cost curve with its valleys named and each basin shaded. Above it, the first steps "
            "of descents from many starts run down the picture and gather into a stream over each "
            "valley. The chosen descent is drawn in bold there, and again on the curve."
        ),
        panels=[ax],
        moving=[
            *streams.values(),
            trace,
            trail,
            plumb,
            arcs,
            rings,
            ball,
            gap,
            *gap_labels,
            headline,
        ],
        controls={
            "start": slider("Start", starts, start=starts[74], show=fixed),
            "rate": slider("Learning rate", rates, start=rates[0]),
        },
        update=update,
    )


def mse_trap(
    data: tuple[np.ndarray, np.ndarray] | None = None,
    span: Sequence[float] = (-8, 3),
    rate: float = 0.5,
) -> Demo:
    """Descent on one weight under sigmoid MSE and under logistic loss. `data` is (X, y)."""
    X, y = checks.examples(*(lib.trap_data() if data is None else data))
    starts, theta = _stops(span, 56), _stops(span, 221)
    steps = [0, 1, 2, 3, 5, 7, 10, 15, 20, 50, 100, 200, 400, 600, 800, 1000, 1500, 2000, 3000]
    losses = [
        ("Sigmoid MSE", lib.sigmoid_squared_loss, lib.sigmoid_squared_slope, SIGMOID_SQUARED, "D"),
        ("Logistic loss", lib.logistic_loss, lib.logistic_slope, LOG, "o"),
    ]
    panels, runners = [], []
    for name, loss, loss_slope, colour, marker in losses:
        cost, slope = one_weight(loss, loss_slope, X, y)
        ax = panel(name, "weight θ", "cost", height=220, xlim=span)
        heights = cost(theta)
        ax.set_ylim(heights.min() - 0.22 * np.ptp(heights), heights.max() + 0.1 * np.ptp(heights))
        ax.plot(theta, heights, color=colour, lw=1.8, ls="-" if colour == LOG else "--")
        minima, _ = turning_points(slope, *span)
        for bottom in minima:
            best = cost(bottom) == cost(minima).min()
            below = cost(bottom) - 0.135 * np.ptp(heights)
            label(ax, bottom, below, "global" if best else "local", MUTED, ha="center")
        (trail,) = ax.plot([], [], color=colour, lw=6, alpha=0.3)
        artists = (trail, dot(ax, PAPER, mec=colour, mew=1.6, ms=7), dot(ax, colour, marker=marker))
        runners.append((name, cost, lib.gradient_descent(slope, starts, rate, steps[-1]), artists))
        panels.append(ax)

    @cache
    def right(weight: float) -> str:
        correct = lib.predict_sign(weight * X[:, 0]) == lib.signed_labels(y)
        return f"{correct.sum()} of {len(y)} right"

    def update(start: float, step: int) -> dict[str, str]:
        readouts = {}
        for ax, (name, cost, paths, (trail, ring, ball)) in zip(panels, runners, strict=True):
            path = paths[[0, step], np.abs(starts - start).argmin()]
            ends = _snapped(ax, np.clip(path, span[0], span[1]), 0)[:, 0]
            along = np.r_[
                ends.min(), theta[(ends.min() < theta) & (theta < ends.max())], ends.max()
            ]
            trail.set_data(along, cost(along))
            ring.set_data(ends[:1], cost(ends[:1]))
            ball.set_data(ends[1:], cost(ends[1:]))
            readouts[name] = f"θ = {fixed(path[1])}, cost {float(cost(path[1])):#.3g}"
            readouts[f"{name} gets"] = right(path[1])
        return readouts

    return Demo(
        name="mse-trap",
        title="One start, two costs",
        description=(
            "Sigmoid MSE and the mean logistic loss against the one weight of a model, on the same "
            "data. On each curve a ring marks the start, and a ball shows where descent has got to."
        ),
        panels=panels,
        moving=[artist for *_, artists in runners for artist in artists],
        controls={
            "start": slider("Starting weight", starts, start=starts[15]),
            "step": play("Steps", steps, start=1500, show=lambda step: fixed(step, 0)),
        },
        update=update,
    )
