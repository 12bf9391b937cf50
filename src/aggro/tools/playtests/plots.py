"""The report's plots. Each is drawn by matplotlib, with no window, and comes back as a PNG."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from io import BytesIO
from textwrap import fill
from typing import Any
from warnings import catch_warnings, filterwarnings

import numpy
from matplotlib import colormaps, rc_context
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from aggro.tools.playtests.coverage import AIR, DOOR, WALL, Coverage
from aggro.tools.playtests.results import (
    OUTCOMES,
    Report,
    RunGroup,
    heading_of,
    is_varied,
    label_of,
)

_BLUE, _RED, _WALL, _FLOOR = "#2f6fb5", "#d1452f", "#3c4250", "#eef0f4"
_DOOR = "#a98d6b"
_STYLE: Any = {
    "text.parse_math": False,  # Names are the user's, and a $ in one is only a $.
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
}
_MOST_PARTS = 9
_BINS = 48


def plots(
    report: Report, groups: list[RunGroup], coverage: Mapping[str, Coverage]
) -> Iterator[tuple[str, bytes]]:
    """A title and a picture for each plot that has something to show."""
    heading, tall = heading_of(report), 1.5 + 0.35 * len(groups)
    by = f", by {heading if is_varied(report) else 'bot'}"

    def chart(draw: Callable[..., None], *data: Any) -> bytes:
        return _picture(tall, _chart, heading, groups, draw, *data)

    yield f"Win rate, with its 95% interval{by}", chart(_win_rates)
    outcomes = [{words: group.count(each) for each, words in OUTCOMES.items()} for group in groups]
    yield f"Outcomes{by}", chart(_stacks, outcomes, "Runs")
    for name in ("time_to_detection", "time_to_kill"):
        if any(group.times(name) for group in groups):
            yield name.replace("_", " ").capitalize() + by, chart(_times, name)
    if any(damage := [group.damage() for group in groups]):
        yield f"Damage to the player from each kind{by}", chart(_stacks, damage, "Health in a run")
    if any(damage := [group.damage_by_attack() for group in groups]):
        yield f"Damage from each named attack{by}", chart(_stacks, damage, "Health in a run")
    if any(states := [group.states() for group in groups]):
        yield f"Enemies' time in each state{by}", chart(_stacks, states, "Share of the time", 1.0)
    yield from _maps(report, coverage)


def _maps(report: Report, coverage: Mapping[str, Coverage]) -> Iterator[tuple[str, bytes]]:
    level = next(iter(coverage.values()), None)
    deaths: dict[tuple[str, str], list[tuple[float, float]]] = {}
    for run in report.runs:
        for who, x, y in run.deaths:
            deaths.setdefault((who, label_of(run.setting)), []).append((x, y))
    for who, title in (("player", "Where the player died"), ("enemy", "Where enemies died")):
        for (victim, label), places in deaths.items():
            if victim == who:
                picture = _picture(_height_for(level), _death_map, places, level)
                yield title + (label and f" with {label}"), picture
    for label, each in coverage.items():
        title = f"Ground that no patrol ever sees, in red: {each.unseen():.0%}"
        yield title + (label and f" with {label}"), _picture(_height_for(each), _sight_map, each)


def _picture(height: float, draw: Callable[..., None], *data: Any) -> bytes:
    with rc_context(_STYLE), catch_warnings():
        filterwarnings("ignore", "Glyph .* missing")  # The page's tables have the name in full.
        figure, png = Figure((6.0, height), dpi=160, layout="constrained"), BytesIO()
        draw(figure.add_subplot(), *data)
        figure.savefig(png, format="png", metadata={"Software": None})
    return png.getvalue()


def _chart(
    axes: Any, heading: str, groups: list[RunGroup], draw: Callable[..., None], *data: Any
) -> None:
    """A plot with a row for each group, under a heading that says what sets the rows apart."""
    draw(axes, groups, *data)
    axes.set_title(fill(heading, 70), loc="left", fontsize=9, fontweight="bold")
    axes.set_yticks(range(len(groups)), [_short(group.label) for group in groups])
    axes.set_ylim(len(groups) - 0.5, -0.5)
    axes.grid(axis="x", color=_FLOOR)
    axes.set_axisbelow(True)


def _short(label: str) -> str:
    return label if len(label) <= 36 else "…" + label[-35:]


def _win_rates(axes: Any, groups: list[RunGroup]) -> None:
    for row, group in enumerate(groups):
        if group.games:
            rate, low, high = group.win_rate()
            error = [[rate - low], [high - rate]]
            axes.errorbar(rate, row, xerr=error, fmt="o", c=_BLUE, capsize=4)
    axes.set_xlabel("Share won, of the runs that didn't crash")
    axes.set_xlim(-0.02, 1.02)
    axes.xaxis.set_major_formatter(PercentFormatter(1.0))


def _times(axes: Any, groups: list[RunGroup], name: str) -> None:
    for row, group in enumerate(groups):
        if times := group.times(name):
            # Steps of the golden ratio scatter the dots evenly, with no random generator.
            spread = [row + 0.5 * (number * 0.618 % 1.0 - 0.5) for number in range(len(times))]
            axes.scatter(times, spread, s=12, color=_BLUE, alpha=0.45, linewidths=0)
            axes.vlines(group.median(name), row - 0.35, row + 0.35, color=_RED)
    axes.set_xlim(left=0.0)
    axes.set_xlabel("Seconds. Each dot is a run, and the line is the median.")


def _stacks(
    axes: Any, groups: list[RunGroup], amounts: list[dict[str, float]], unit: str,
    whole: float | None = None,
) -> None:  # fmt: skip
    """A stacked bar for each group. With a ``whole``, the axis is in percent of that."""
    names = list(dict.fromkeys(name for each in amounts for name in each))
    if len(names) > _MOST_PARTS:
        names.sort(key=lambda name: -sum(each.get(name, 0.0) for each in amounts))
    parts = [(name, [name]) for name in names[:_MOST_PARTS]]
    parts += [("the rest", names[_MOST_PARTS:])] * (len(names) > _MOST_PARTS)
    left, bars = numpy.zeros(len(groups)), []
    for number, (_, members) in enumerate(parts):
        widths = [sum(each.get(name, 0.0) for name in members) for each in amounts]
        color = colormaps["tab10"](number)
        bars.append(axes.barh(range(len(groups)), widths, 0.6, left, color=color))
        left = left + widths
    labels = [_short(label) for label, _ in parts]
    axes.figure.legend(bars, labels, loc="outside lower center", ncols=5, frameon=False)
    axes.set_xlabel(unit)
    if whole is not None:
        axes.xaxis.set_major_formatter(PercentFormatter(whole))


def _height_for(level: Coverage | None) -> float:
    return 3.5 if level is None else 0.75 + min(4.8 * len(level.rows) / len(level.rows[0]), 6.0)


def _layer(axes: Any, level: Coverage, squares: Any, **style: Any) -> Any:
    x0, y0, x1, y1 = level.box
    return axes.imshow(
        squares, extent=(x0, x1, y0, y1), origin="lower", interpolation="nearest", **style
    )


def _paint(axes: Any, level: Coverage, where: Any, color: str) -> None:
    _layer(axes, level, numpy.ma.masked_array(where, ~where), cmap=ListedColormap([color]))


def _frame(axes: Any, level: Coverage) -> None:
    x0, y0, x1, y1 = level.box
    axes.set(xlim=(x0, x1), ylim=(y1, y0) if level.y_is_down else (y0, y1), xlabel="x", ylabel="y")


def _death_map(axes: Any, places: list[tuple[float, float]], level: Coverage | None) -> None:
    xs, ys = numpy.array(places).T
    x0, y0, x1, y1 = level.box if level else (min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1)
    side = max(x1 - x0, y1 - y0) / _BINS
    bins = [max(round((x1 - x0) / side), 1), max(round((y1 - y0) / side), 1)]
    axes.set(facecolor=_FLOOR, aspect="equal", xlabel="x", ylabel="y")
    if level is not None:
        _paint(axes, level, numpy.array(level.rows) == WALL, _WALL)
        _paint(axes, level, numpy.array(level.rows) == DOOR, _DOOR)
    xs, ys = xs.clip(x0, x1), ys.clip(y0, y1)  # A fall into a pit is shown at the level's edge.
    *_, heat = axes.hist2d(xs, ys, bins, range=[(x0, x1), (y0, y1)], cmin=1, vmin=0, cmap="YlOrRd")
    axes.figure.colorbar(heat, label="Deaths", shrink=0.8, ticks=MaxNLocator(5, integer=True))
    if level is not None:
        _frame(axes, level)


def _sight_map(axes: Any, level: Coverage) -> None:
    squares = numpy.array(level.rows)
    seen = numpy.ma.masked_less_equal(squares, 0.0)
    heat = _layer(axes, level, seen, cmap="Blues", vmin=-0.15, vmax=1.0)
    for value, color in ((WALL, _WALL), (DOOR, _DOOR), (AIR, "white"), (0.0, _RED)):
        _paint(axes, level, squares == value, color)
    bar = axes.figure.colorbar(heat, label="Time in view", shrink=0.8, format=PercentFormatter(1.0))
    bar.ax.set_ylim(0.0, 1.0)
    _frame(axes, level)
