"""Draws a line chart. Each line has its own marker and is named at its end, so no colour need be matched."""

import gc
import io
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from bot.screens.pictures.lettering import drawable, shortened, text_width
from bot.screens.pictures.theme import FELT, GOLD, LINE, MARGIN, MEDIUM, MUTED, SMALL, TEXT, WIDTH
from bot.text.numbers import number

# At this resolution a point is a pixel, so type has the same sizes as in the other pictures.
_DPI = 72
_HEIGHT = 720
_BOTTOM, _TOP = 122, _HEIGHT - 116
_LABEL_SIZE = 34
_LABEL_PITCH = 46
_WIDEST_NAME = 240
_KEY_WIDTH = 84
_MOST_MARKERS = 10
_COLOURS = (GOLD, "#6ec6ff", "#ff8f70", "#7fe3a8", "#e9a3ff", "#f5f7f4", "#c9b18c")
_MARKERS = "os^DvPX"


class Series(NamedTuple):
    name: str
    values: Sequence[int]


def chart_figure(
    title: str, x_label: str, series: Sequence[Series], first_x: int, finish: str | None = None
) -> Figure:
    """`finish` names a finish line at 0. The lines then count down, so the axis is turned over."""
    figure = Figure((WIDTH / _DPI, _HEIGHT / _DPI), _DPI, facecolor=FELT)
    names = [shortened(drawable(line.name), _WIDEST_NAME, _LABEL_SIZE) for line in series]
    ends = [number(line.values[-1]) for line in series]
    values = [value for line in series for value in line.values] + ([0] if finish else []) or [0]
    low, high = min(values), max(values)
    left = MARGIN + 16 + max(text_width(number(value), SMALL) for value in (low - 9, high + 9))
    labels = _widest(names, bold=False) + 20 + _widest(ends, bold=True)
    right = WIDTH - MARGIN - labels - _KEY_WIDTH

    plot = (left / WIDTH, _BOTTOM / _HEIGHT, (right - left) / WIDTH, (_TOP - _BOTTOM) / _HEIGHT)
    axes = figure.add_axes(plot, facecolor=FELT)
    length = max((len(line.values) for line in series), default=1)
    _scale(axes, range(first_x, first_x + length), low, high, finish)
    _write(figure, MARGIN, _HEIGHT - 54, title, MEDIUM + 4, TEXT, weight="bold")
    _write(figure, (left + right) / 2, 42, x_label, SMALL, MUTED, ha="center")

    tips = [axes.transData.transform((first_x + len(line.values) - 1, line.values[-1])) for line in series]
    heights = _spread([tip[1] for tip in tips])
    for index, (line, (x, y), height) in enumerate(zip(series, tips, heights, strict=True)):
        colour, marker = _COLOURS[index % len(_COLOURS)], _MARKERS[index % len(_MARKERS)]
        style: dict[str, Any] = {"color": colour, "marker": marker, "markeredgecolor": FELT}
        count, step = len(line.values), -(-length // _MOST_MARKERS)
        # The markers are staggered, so that lines which run together still show their own markers.
        marked = [*range(index % step, count - step // 2 - 1, step), count - 1]
        xs = range(first_x, first_x + count)
        axes.plot(xs, line.values, linewidth=5, markersize=18, markevery=marked, clip_on=False, **style)
        key = right + _KEY_WIDTH - 26
        _trace(figure, [x, right + 8, key], [y, y, height], color=colour, linewidth=2, linestyle=(0, (1, 3)))
        _trace(figure, [key], [height], markersize=24, **style)
        _write(figure, right + _KEY_WIDTH, height, names[index], _LABEL_SIZE, colour)
        _write(figure, WIDTH - MARGIN, height, ends[index], _LABEL_SIZE, TEXT, ha="right", weight="bold")
    return figure


def _scale(axes: Axes, xs: range, low: int, high: int, finish: str | None) -> None:
    spare = max((high - low) * 0.06, 1) if high > low else 9
    lone = 0.5 if len(xs) == 1 else 0
    axes.set_xlim(xs[0] - len(xs) * 0.03 - lone, xs[-1] + lone)
    axes.set_ylim(low - spare, high + spare)
    for axis, bins in ((axes.xaxis, 5), (axes.yaxis, 6)):
        axis.set_major_locator(MaxNLocator(bins, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        axis.set_major_formatter(lambda value, _: number(round(value)))
    axes.tick_params(colors=MUTED, labelsize=SMALL, length=0, pad=14)
    axes.spines[:].set_visible(False)
    axes.grid(axis="y", color=LINE, linewidth=2)
    if finish:
        axes.set_ylim(high + spare, min(low - spare, -0.12 * high))
        axes.axhline(0, color=TEXT, linewidth=3, linestyle=(0, (4, 3)))
        x, y = axes.transData.transform((xs[0], 0))
        _write(axes.figure, x, y + 24, finish, SMALL, TEXT)


def _spread(heights: Sequence[float]) -> list[float]:
    """Moves labels apart, as little as it can, keeping their order and keeping them beside the plot."""
    order = sorted(range(len(heights)), key=lambda index: (heights[index], -index))
    groups: list[list[int]] = []

    def lowest(group: list[int]) -> float:
        span = (len(group) - 1) * _LABEL_PITCH
        return min(max(fmean(heights[index] for index in group) - span / 2, _BOTTOM), _TOP - span)

    for index in order:
        group = [index]
        while groups and lowest(groups[-1]) + len(groups[-1]) * _LABEL_PITCH > lowest(group):
            group = groups.pop() + group
        groups.append(group)
    placed = {index: lowest(group) + at * _LABEL_PITCH for group in groups for at, index in enumerate(group)}
    return [placed[index] for index in range(len(heights))]


def _widest(labels: Sequence[str], bold: bool) -> float:
    return max((text_width(label, _LABEL_SIZE, bold) for label in labels), default=0)


def _write(figure: Any, x: float, y: float, text: str, size: int, colour: str, **style: Any) -> None:
    style |= {"family": "DejaVu Sans", "va": "center_baseline", "parse_math": False, "usetex": False}
    figure.text(x / WIDTH, y / _HEIGHT, text, size=size, color=colour, **style)


def _trace(figure: Figure, xs: Sequence[float], ys: Sequence[float], **style: Any) -> None:
    figure.add_artist(Line2D([x / WIDTH for x in xs], [y / _HEIGHT for y in ys], **style))


def png(figure: Figure) -> bytes:
    gc.collect()  # Figures are cycles that hold megabytes of pixels, and a dozen would pile up.
    file = io.BytesIO()
    FigureCanvasAgg(figure).print_png(file)  # type: ignore[no-untyped-call]
    return file.getvalue()
